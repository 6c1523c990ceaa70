// For 800 ms after something takes a button's place, the page takes no tap there. Playwright's own
// click waits for that. A forced one, and those of the other drivers, have to be told.

/** Runs in the page, and settles once every shield is down. */
export function shieldsDown() {
  const animations = [...document.querySelectorAll(".shield")].flatMap((shield) =>
    shield.getAnimations(),
  );
  return Promise.allSettled(animations.map((animation) => animation.finished)).then(() => true);
}
