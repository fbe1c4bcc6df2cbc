# shellcheck shell=bash
# Cross-building for Windows, and running the result under wine. Needs common.sh.
# shellcheck disable=SC2154 # common.sh sets root.

# shellcheck source=scripts/lib/trixie.sh
source "$root/scripts/lib/trixie.sh"

# need_windows_qt core|widgets
need_windows_qt() {
  need_build_packages g++-mingw-w64-x86-64-posix libz-mingw-w64-dev patch xz-utils debian-archive-keyring
  need_host_qt
  local recipe
  recipe=$(cat "$root"/installers/windows/{build-qt,mingw.cmake} | sha256sum | cut -c 1-12)
  export OPWRIGHT_WINDOWS_QT=$OPWRIGHT_DEV_CACHE/qt-windows-$1-$recipe
  alone qt-windows build_windows_qt "$1"
}

build_windows_qt() {
  [[ -d $OPWRIGHT_WINDOWS_QT ]] && return
  echo "Building Qt for Windows, once. Its core takes 6 minutes of processor time, and all of it 30." >&2
  env -u CMAKE_CXX_COMPILER_LAUNCHER "$root/installers/windows/build-qt" "$OPWRIGHT_WINDOWS_QT" "$1" >&2
}

# copy_windows_libraries FOLDER PART_OF_QT...: what the programs need beside them.
copy_windows_libraries() {
  local folder=$1 name
  shift
  mkdir -p "$folder"
  for name in "$@"; do
    cp -u "$OPWRIGHT_WINDOWS_QT/bin/Qt6$name.dll" "$folder"
  done
  for name in libgcc_s_seh-1 libssp-0 libstdc++-6 libwinpthread-1 zlib1; do
    cp -u "$(x86_64-w64-mingw32-g++-posix -print-file-name=$name.dll)" "$folder"
  done
  [[ $* == *Widgets* ]] || return 0
  mkdir -p "$folder"/{platforms,styles}
  cp -u "$OPWRIGHT_WINDOWS_QT/plugins/platforms/qwindows.dll" "$folder/platforms"
  cp -u "$OPWRIGHT_WINDOWS_QT/plugins/styles/qmodernwindowsstyle.dll" "$folder/styles"
}

# stage_windows FOLDER BUILD_FOLDER "PARTS OF QT" PROGRAM...: fills the folder with those programs and
# all that they need.
stage_windows() {
  local stage=$1 built=$2 parts name zig
  read -r -a parts <<<"$3"
  shift 3
  copy_windows_libraries "$stage" "${parts[@]}"
  for name in "${@/%/.exe}" libKF6Archive.dll; do cp "$built/bin/$name" "$stage"; done
  find "$stage" -type f -exec x86_64-w64-mingw32-strip {} +
  copy_portable_runtime windows "$stage"
  cp -r "$root"/{LICENSE,README.md,CHANGELOG.md,CONTRIBUTING.md,docs} "$stage"
  sed "s/@QT_PACKAGE@/$(cat "$OPWRIGHT_WINDOWS_QT/debian-version")/" "$root/installers/windows/NOTICES.txt" >"$stage/NOTICES.txt"
  copy_licences "$stage/licenses" "$OPWRIGHT_WINDOWS_QT" "$built"
  zig=$(echo "$OPWRIGHT_DEV_CACHE"/zig/lib/*/site-packages/ziglang)
  cp "$zig/LICENSE" "$stage/licenses/zig.txt"
  cp "$zig/lib/libc/mingw/COPYING" "$stage/licenses/mingw-w64-runtime.txt"
  for name in libcxx libcxxabi libunwind; do cp "$zig/lib/$name/LICENSE.TXT" "$stage/licenses/$name.txt"; done
  # Small systems leave out most of /usr/share/doc, but keep these.
  for name in libz-mingw-w64 gcc-mingw-w64-base mingw-w64-common; do
    cp "/usr/share/doc/$name/copyright" "$stage/licenses/$name.txt"
  done
}

# Under Debian 12's wine 8, a Python that has imported torch hangs now and then. So unless the system
# has wine 10, Debian 13's is unpacked into the cache, with the C library that it needs.
need_wine() {
  need_packages xvfb xauth
  [[ $(wine --version 2>/dev/null) != wine-[1-9][0-9]* ]] || return 0
  need_packages debian-archive-keyring patchelf libunwind8 libxext6 libfreetype6 libfontconfig1 libz-mingw-w64
  alone wine unpack_wine "$OPWRIGHT_DEV_CACHE/wine-10"
  alone wine keep_idle_threads "$OPWRIGHT_DEV_CACHE/wine-10"
  PATH=$OPWRIGHT_DEV_CACHE/wine-10/usr/lib/wine:$PATH
}

# Wine ends a spare pool thread after 5 idle seconds, and cancels the read that Qt began on it, so
# the rest of a child's output never arrives. This raises the wait to 214 s, the most that fits.
# It has no setting for that, so the constant is changed in its code.
keep_idle_threads() {
  local library=$1/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/ntdll.dll
  LC_ALL=C sed -i 's/\(\xc7D[$].\)\x80\x0f\x05\xfd/\1\x00\x00\x00\x80/g' "$library"
  LC_ALL=C grep -qaP '\xc7D\$.\x00\x00\x00\x80' "$library" && return
  echo "This wine has other code for its idle threads, so tests would hang. Adapt keep_idle_threads." >&2
  return 1
}

unpack_wine() {
  local folder=$1 package name
  local programs=$folder/usr/lib/wine libraries=$folder/usr/lib/x86_64-linux-gnu
  [[ ! -L $folder/usr/share/wine/wine ]] || return 0
  rm -rf "$folder"
  mkdir -p "$folder/packages"
  from_trixie "$folder/packages" download wine wine64 libwine libc6 >&2
  for package in "$folder"/packages/*.deb; do dpkg -x "$package" "$folder"; done
  rm -r "$folder/packages"
  for name in wine64 wineserver64; do
    patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" --force-rpath --set-rpath "$libraries" "$programs/$name"
  done
  # Wine takes a library for its own by these words in the place of the DOS program.
  cp /usr/x86_64-w64-mingw32/lib/zlib1.dll "$libraries/wine/x86_64-windows"
  printf 'Wine builtin DLL\0' | dd of="$libraries/wine/x86_64-windows/zlib1.dll" bs=1 seek=64 conv=notrunc status=none
  ln -sf wineserver64 "$programs/wineserver"
  ln -s wine64 "$programs/wine"
  # Debian's server looks for its code pages one folder deeper, and else only among the system's.
  ln -s . "$folder/usr/share/wine/wine"
}

# Real Windows CPython with PyPI's Windows torch.
need_windows_python() {
  local packages=(torch==2.11.0 pydantic pip setuptools numpy) folder=$OPWRIGHT_DEV_CACHE/windows-python
  need_conda_packages win-64 windows-python python=3.11
  if [[ $(cat "$folder/wheels" 2>/dev/null) != "${packages[*]}" ]]; then
    uv pip install --quiet --python-platform windows --python-version 3.11 \
      --target "$folder/Lib/site-packages" "${packages[@]}"
    rm -f "$folder/compiled"
    echo "${packages[*]}" >"$folder/wheels"
  fi
  need_bytecode windows-python Lib/site-packages
  export OPWRIGHT_TEST_PYTHON=Z:$folder/python.exe
}

# in_wine COMMAND...: runs it with a display and a new Windows, both of which go afterwards.
in_wine() (
  export WINEPREFIX WINEDEBUG=-all WINEQT_FORCE_STDERR_LOGGING=1 LANG=C.UTF-8
  WINEPREFIX=$(mktemp -d)
  # torch needs a ucrtbase newer than wine's, and its OpenMP a function that wine lacks.
  export WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d;ucrtbase=n,b'
  export KMP_AFFINITY=disabled
  local name
  for name in PIP_CERT PIP_FIND_LINKS SSL_CERT_FILE REQUESTS_CA_BUNDLE CURL_CA_BUNDLE; do
    [[ ${!name:-} != /* ]] || export "$name=Z:${!name}"
  done
  trap 'wineserver -k || true; rm -rf "$WINEPREFIX"' EXIT
  # The server stays, or a test would start Windows' services and they would hold its output open.
  # shellcheck disable=SC2016 # The inner shell expands it.
  xvfb-run -a -s '-screen 0 1366x768x24' bash -c \
    '(wineserver -p && wine wineboot -i) >/dev/null 2>&1 && exec "$@"' bash "$@"
)
