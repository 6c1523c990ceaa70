# shellcheck shell=bash
# Sourced after setup.sh by the scripts that run Python.

# need_python_packages NAME PACKAGE...: sets $venv to an environment in .tools that has them.
need_python_packages() {
  venv=${tools:?}/python/$1
  shift
  [[ $(cat "$venv/.installed" 2>/dev/null) == "$*" ]] && return
  python3 -c 'import ensurepip' 2>/dev/null || from_system python3-venv python3 python python
  say "Installing $* into .tools"
  python3 -m venv --clear "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check "$@"
  echo "$*" >"$venv/.installed"
}
