# shellcheck shell=bash

# from_trixie FOLDER APT_ARGUMENT...: apt-get in that folder, with Debian 13's packages and no others.
from_trixie() (
  cd "$1" || exit
  shift
  local mirror
  # shellcheck disable=SC2016 # apt-get fills it in.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1)
  printf "%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s trixie main\n" \
    deb "${mirror:=https://deb.debian.org/debian}" deb-src "$mirror" >sources.list
  mkdir -p lists/partial
  local options=(-qq -oDir::Etc::SourceList="$PWD/sources.list" -oDir::Etc::SourceParts=/dev/null
    -oDir::State::Lists="$PWD/lists" -oDir::Cache="$PWD" -oAPT::Sandbox::User="$(id -un)")
  apt-get "${options[@]}" update
  apt-get "${options[@]}" "$@"
)

# Puts qtbase, with its security fixes, into ./source, and the package's version into ./debian-version.
unpack_qt_source() {
  # Debian's revision is not pinned: each one adds security fixes, and takes the last from the mirrors.
  from_trixie . source --download-only qt6-base >/dev/null
  tar -xf qt6-base_*.orig.tar.xz
  tar -xf qt6-base_*.debian.tar.xz
  mv qtbase-everywhere-src-* source
  grep -i '^upstream\|^cve' debian/patches/series | while read -r fix; do
    patch --quiet -d source -p1 <"debian/patches/$fix"
  done
  sed -n 's/^Version: \([0-9]\)/\1/p' qt6-base_*.dsc >debian-version
}
