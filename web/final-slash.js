// The start of an exported index.html. Some hosts answer `/folder` with it and add no slash, so that its
// relative addresses would lead one level too high.
if (location.protocol !== "file:" && !/\/(index(\.html)?)?$/.test(location.pathname))
  history.replaceState(
    history.state,
    "",
    `${location.pathname}/${location.search}${location.hash}`,
  );
