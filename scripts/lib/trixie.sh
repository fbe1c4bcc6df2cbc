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
