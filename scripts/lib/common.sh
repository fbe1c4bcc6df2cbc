# shellcheck shell=bash
# Shared by the scripts: installing what is missing, building, and the developer's cache.
# Progress goes to standard error, so that `scripts/run ... --json` prints only its answer.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export OPWRIGHT_DEV_CACHE=${OPWRIGHT_DEV_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/opwright-dev}

# alone NAME COMMAND...: scripts that run side by side take turns at what they both install.
alone() (
  mkdir -p "$OPWRIGHT_DEV_CACHE"
  exec 9>"$OPWRIGHT_DEV_CACHE/.$1.lock"
  flock 9
  shift
  "$@" 9>&-
)

# Installs those of the given Debian packages that are missing, asking first on a terminal.
need_packages() {
  alone packages install_packages "$@"
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "Not a Debian or Ubuntu system; assuming that it has the equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "These system packages are missing and will be installed: ${missing[*]}" >&2
  if [[ -t 0 && -z ${CI:-} ]]; then
    read -r -p "Go ahead? [Y/n] " reply
    [[ $reply != [Nn]* ]] || exit 1
  fi
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

need_build_packages() {
  need_packages ca-certificates g++ cmake ninja-build zlib1g-dev libyaml-cpp-dev \
    libtomlplusplus-dev libgl-dev qt6-base-dev qt6-base-dev-tools qt6-qpa-plugins qt6-l10n-tools \
    qt6-translations-l10n fonts-dejavu-core python3-dev python3-venv "$@"
}

# build PRESET FOLDER [TARGET...]
build() {
  local preset=$1 folder=$root/$2
  shift 2
  # shellcheck disable=SC2086 # It holds several options.
  [[ -f $folder/build.ninja ]] || cmake -S "$root" --preset "$preset" ${OPWRIGHT_CMAKE_OPTIONS:-} >&2
  cmake --build "$folder" --target "${@:-all}" | { grep -v '^ninja: no work\|globbed directories' || true; } >&2
}

# need_venv NAME REQUIREMENT...: a venv in the cache, made again when its requirements change.
need_venv() {
  alone "$1" make_venv "$@"
}

make_venv() {
  local folder=$OPWRIGHT_DEV_CACHE/$1 python=${VENV_PYTHON:-/usr/bin/python3}
  shift
  [[ -x $folder/bin/python && $(cat "$folder/requirements" 2>/dev/null) == "$*" ]] && return
  echo "Making $folder with: $*" >&2
  "$python" -m venv --clear "$folder"
  "$folder/bin/python" -m pip install --quiet --disable-pip-version-check "$@" >&2
  echo "$*" >"$folder/requirements"
}

need_tools() {
  need_venv tools uv==0.13.15 ruff==0.17.8 mypy==2.5.0 py-rattler==0.30.0
  PATH=$PATH:$OPWRIGHT_DEV_CACHE/tools/bin
}

# need_conda_packages PLATFORM NAME PACKAGE...: a folder in the cache, filled from conda-forge.
need_conda_packages() {
  alone "$2" install_conda_packages "$@"
}

install_conda_packages() {
  local platform=$1 folder=$OPWRIGHT_DEV_CACHE/$2
  shift 2
  [[ $(cat "$folder/requirements" 2>/dev/null) == "$*" ]] && return
  echo "Making $folder with: $*" >&2
  rm -rf "$folder"
  "$OPWRIGHT_DEV_CACHE/tools/bin/python" "$root/scripts/lib/conda_forge.py" "$platform" "$folder" "$@"
  echo "$*" >"$folder/requirements"
}

# need_bytecode NAME PACKAGES: for a Python 3.11 in the cache, whose installer has made none.
# Without it, each import of torch takes seconds longer.
need_bytecode() {
  local folder=$OPWRIGHT_DEV_CACHE/$1
  [[ ! -f $folder/compiled ]] || return 0
  need_conda_packages linux-64 python-3.11 python=3.11
  # A few files are written for later Pythons.
  "$OPWRIGHT_DEV_CACHE/python-3.11/bin/python" -m compileall -qq -x '/tests/' "$folder/$2" || true
  touch "$folder/compiled"
}

# That release of sccache is the one whose keys for nvcc the launcher's commands were made for.
need_launchers() {
  need_packages distcc
  need_conda_packages linux-64 sccache sccache=0.11
}

# Debian's Slurm is only unpacked. Installing it would start its daemons as services of the system.
need_slurm() {
  need_packages iproute2 procps
  alone slurm unpack_slurm
}

unpack_slurm() (
  local folder=$OPWRIGHT_DEV_CACHE/slurm file
  [[ ! -x $folder/usr/sbin/slurmstepd ]] || exit 0
  mkdir -p "$folder"
  cd "$folder" || exit
  apt-get download -qq -oAPT::Sandbox::User="$(id -un)" libhwloc15 libmunge2 munge slurm-client \
    slurm-wlm-basic-plugins slurmctld slurmd
  for file in *.deb; do dpkg-deb -x "$file" . && rm "$file"; done
  # Slurm's libraries go by the program's name, which Debian's alternatives would give it.
  for file in usr/sbin/*-wlm; do ln -sf "${file##*/}" "${file%-wlm}"; done
)

# The tools of the release of Qt that the packages are built on.
need_host_qt() {
  need_tools
  need_conda_packages linux-64 qt-host qt6-main=6.8.2
  export OPWRIGHT_HOST_QT=$OPWRIGHT_DEV_CACHE/qt-host
}

# copy_licences FOLDER QT BUILD_FOLDER: those of a Qt that we have built, and of what is linked beside it.
copy_licences() {
  install -D -m 644 -t "$1" "$2"/LICENSES/{L,}GPL-3.0-only.txt "$3"/licenses/* \
    "$OPWRIGHT_DEV_CACHE"/karchive-*/LICENSES/LGPL-2.0-or-later.txt
  cp "$2/copyright" "$1/qt6-base.txt"
}

version_of_project() {
  sed -n 's/^project(Opwright VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt"
}

# A real torch for CUDA 13.0, and NVIDIA's own wheels of the matching compiler.
need_torch() {
  need_venv torch torch==2.11.0 numpy 'cuda-toolkit[nvcc,cccl,profiler]==13.0.*' \
    'nvidia-cuda-crt==13.0.*' 'nvidia-nvvm==13.0.*'
  export OPWRIGHT_TEST_PYTHON=$OPWRIGHT_DEV_CACHE/torch/bin/python
}

# copy_portable_runtime linux|windows FOLDER: the portable compiler's C++ library, for the programs
# in FOLDER to carry. It is built once.
copy_portable_runtime() {
  local release
  release=$(python3 -c 'import json, sys; print(json.load(sys.stdin)["release"])' <"$root/ops/portable/compiler.json")
  local made=$OPWRIGHT_DEV_CACHE/portable-$release-$1
  need_venv zig "ziglang==$release"
  [[ -d $made ]] || "$OPWRIGHT_DEV_CACHE/zig/bin/python" -B "$root/scripts/lib/portable_runtime.py" "$1" "$made"
  mkdir -p "$2"
  cp -rTu "$made" "$2/portable-$release"
}

# What DeepSpeed needs besides torch, for the tests that are not about installing it.
need_requirements() {
  need_venv requirements einops hjson msgpack ninja nvidia-ml-py packaging psutil py-cpuinfo pydantic \
    tqdm wheel
  OPWRIGHT_TEST_REQUIREMENTS=$(echo "$OPWRIGHT_DEV_CACHE"/requirements/lib/*/site-packages)
  export OPWRIGHT_TEST_REQUIREMENTS
}

# need_wheels NAME PYTHON REQUIREMENT...: like need_venv, but through uv, which is quicker for torch.
need_wheels() {
  local folder=$OPWRIGHT_DEV_CACHE/$1 python=$2
  shift 2
  [[ $(cat "$folder/requirements" 2>/dev/null) == "$*" ]] && return
  echo "Making $folder with: $*" >&2
  "$python" -m venv --clear "$folder"
  uv pip install --quiet --python "$folder/bin/python" "$@"
  echo "$*" >"$folder/requirements"
}

# The old stacks and the kinds of conda that tests/long builds in: about 15 GB.
need_other_stacks() {
  local python=$OPWRIGHT_DEV_CACHE/python-3.8/bin/python
  need_conda_packages linux-64 python-3.8 python=3.8
  need_wheels torch-1.11 "$python" torch==1.11.0
  need_wheels torch-1.13 "$python" torch==1.13.1 triton==1.0.0
  need_wheels torch-2.6 /usr/bin/python3 torch==2.6.0
  need_conda_packages linux-64 cuda-12.6 cuda-version=12.6 cuda-nvcc-impl cuda-cudart-dev \
    cuda-profiler-api libcublas-dev libcurand-dev libcusolver-dev libcusparse-dev
  CONDA_OVERRIDE_CUDA=12.9 need_conda_packages linux-64 conda-cuda-torch python 'pytorch ==2.10.0 cuda*' pip
}
