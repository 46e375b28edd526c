# Shared by the other scripts: installs what is missing, and does nothing when nothing is.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

say() { echo "$*" >&2; }

# install_system WHAT "APT PACKAGES" "BREW ARGUMENTS": installs it if it can, and else prints the line to run.
install_system() {
  if command -v apt-get >/dev/null; then
    if [ "$(id -u)" = 0 ]; then
      say "Installing $1."
      apt-get update -qq >&2 || true
      DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $2 >/dev/null && return
    fi
    say "$1 is missing. Run: sudo apt-get install $2"
  elif command -v brew >/dev/null; then
    say "Installing $1."
    brew install $3 >&2 && return
    say "$1 is missing. Run: brew install $3"
  else
    say "$1 is missing. Install it with your package manager. On Debian: sudo apt-get install $2"
  fi
  return 1
}

find_python() {
  local name
  for name in ${PYTHON:-} python3 python python3.14 python3.13 python3.12 python3.11; do
    if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      "$name" -c 'import sys; print(sys.executable)'
      return
    fi
  done
  say "Army Builder needs Python 3.11 or later."
  return 1
}

# install_packages [ARGUMENTS FOR uv sync]: puts the versions in uv.lock into .venv.
install_packages() {
  local python
  python=$(find_python)
  if ! .tools/bin/uv --version >/dev/null 2>&1; then
    say "Setting up an environment in .venv. This happens once."
    "$python" -c 'import ensurepip' 2>/dev/null || install_system "Python's venv module" python3-venv python
    "$python" -m venv --clear .tools
    .tools/bin/python -m pip install --quiet --disable-pip-version-check uv >&2
  fi
  # Where Python may not write bytecode, as in many containers, each print worker would compile its imports anew.
  VIRTUAL_ENV= UV_PROJECT_ENVIRONMENT=.venv .tools/bin/uv sync --quiet --frozen --inexact --compile-bytecode \
    --python "$python" "$@"
  export PATH="$PWD/.venv/bin:$PATH"
}

has_library() {
  python -c 'import sys, ctypes.util; sys.exit(not ctypes.util.find_library(sys.argv[1]))' "$1"
}

install_print_libraries() {
  if command -v brew >/dev/null; then
    export DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib:${DYLD_FALLBACK_LIBRARY_PATH:-/usr/lib}"
  fi
  has_library pangoft2-1.0 || install_system Pango "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0" pango || return
  # Printing works without these two, though more slowly, and with boxes in place of symbols and emoji.
  has_library harfbuzz-subset || install_system "HarfBuzz's subsetter" libharfbuzz-subset0 harfbuzz || true
  if command -v apt-get >/dev/null && [ -z "$(fc-list ':charset=2316 1f480' 2>/dev/null)" ]; then
    install_system "A font for symbols" "fontconfig fonts-symbola" "" || true
  fi
}

install_gettext() {
  command -v xgettext >/dev/null || install_system gettext gettext gettext
}

install_chromium() {
  python -m tests.chromium >/dev/null 2>&1 || install_system Chromium chromium "--cask google-chrome"
  # Playwright's own Node needs this on Linux, and Chromium does not bring it.
  [ "$(uname)" != Linux ] || has_library atomic || install_system libatomic libatomic1 gcc
}

# Browser tests run without it too, only more slowly. Not every system has a package of it.
install_headless_shell() {
  if ! command -v chromium-headless-shell >/dev/null && [ "$(id -u)" = 0 ] &&
    apt-cache show chromium-headless-shell >/dev/null 2>&1; then
    install_system "Chromium's headless shell" chromium-headless-shell "" || true
  fi
}

# Safari's engine, where the system has a package of it. Without it its tests skip and say why, except in CI.
install_webkit() {
  if command -v apt-get >/dev/null && ! python -m tests.webkit 2>/dev/null; then
    install_system WebKit "webkit2gtk-driver xvfb" "" || true
  fi
}

# Without these the tests of the hosting files skip and say why, except in CI.
install_hosting_tools() {
  command -v apt-get >/dev/null || return 0
  command -v caddy >/dev/null || [ -x .tools/caddy/usr/bin/caddy ] || unpack_caddy ||
    say "Caddy could not be fetched. Run: sudo apt-get update"
  command -v systemd-analyze >/dev/null || install_system systemd-analyze systemd "" || true
}

# Debian's package is only unpacked, since installing it would start a web server on port 80.
unpack_caddy() (
  say "Unpacking Caddy into .tools."
  mkdir -p .tools/caddy && cd .tools/caddy || exit
  apt-get download -qq caddy 2>/dev/null || { apt-get update -qq && apt-get download -qq caddy; } >&2 || exit
  dpkg-deb --extract caddy_*.deb . && rm caddy_*.deb
)
