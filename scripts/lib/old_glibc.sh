# shellcheck shell=bash
# Building the command line for any Linux with glibc 2.17 or later. Needs common.sh.
# shellcheck disable=SC2154 # common.sh sets root.

need_old_glibc() {
  need_build_packages patchelf patch xz-utils debian-archive-keyring
  need_host_qt
  need_conda_packages linux-64 glibc-2.17 gxx_impl_linux-64=13 sysroot_linux-64=2.17 zlib
  export OPWRIGHT_OLD_GLIBC=$OPWRIGHT_DEV_CACHE/glibc-2.17
  local recipe
  recipe=$(cat "$root"/installers/linux/{build-qt,glibc-2.17.cmake} | sha256sum | cut -c 1-12)
  export OPWRIGHT_OLD_GLIBC_QT=$OPWRIGHT_DEV_CACHE/qt-linux-core-$recipe
  [[ -d $OPWRIGHT_OLD_GLIBC_QT ]] && return
  echo "Building Qt's core for glibc 2.17, once." >&2
  env -u CMAKE_CXX_COMPILER_LAUNCHER "$root/installers/linux/build-qt" "$OPWRIGHT_OLD_GLIBC_QT" >&2
}

# stage_linux_cli FOLDER: builds it, and fills the folder with it and all that it needs but glibc.
stage_linux_cli() {
  local folder=$1 built=$root/build/old-glibc name renamings=()
  need_old_glibc
  build old-glibc build/old-glibc opwright
  install -D -t "$folder/bin" "$built/bin/opwright"
  install -D -t "$folder/lib" "$built/lib/libKF6Archive.so" "$OPWRIGHT_OLD_GLIBC_QT/lib/libQt6Core.so.6"
  # manylinux keeps these names for the system's own copies.
  for name in libstdc++.so.6 libgcc_s.so.1 libz.so.1; do
    install "$OPWRIGHT_OLD_GLIBC/lib/$name" "$folder/lib/opwright-$name"
    renamings+=(--replace-needed "$name" "opwright-$name")
  done
  # Of the old kind, which comes before LD_LIBRARY_PATH: a cluster's modules put other releases there.
  for name in "$folder"/{bin,lib}/*; do
    "$OPWRIGHT_OLD_GLIBC/bin/x86_64-conda-linux-gnu-strip" "$name"
    [[ $name != */lib/opwright-* ]] || patchelf --set-soname "${name##*/}" "$name"
    patchelf "${renamings[@]}" "$name"
    patchelf --remove-rpath "$name"
    patchelf --force-rpath --set-rpath "\$ORIGIN/../lib" "$name"
  done
  sed "s/@QT_PACKAGE@/$(cat "$OPWRIGHT_OLD_GLIBC_QT/debian-version")/" "$root/installers/linux/NOTICES.txt" >"$folder/NOTICES.txt"
  copy_licences "$folder/licenses" "$OPWRIGHT_OLD_GLIBC_QT" "$built"
  cp "$OPWRIGHT_OLD_GLIBC/share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION" "$folder/licenses/gcc-exception.txt"
  sed -n '1,/^\*\//p' "$OPWRIGHT_OLD_GLIBC/include/zlib.h" >"$folder/licenses/zlib.txt"
  cp -r "$root"/{LICENSE,README.md,CHANGELOG.md,CONTRIBUTING.md,docs} "$folder"
}
