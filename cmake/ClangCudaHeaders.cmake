# clang's own CUDA headers, which the portable compiler's wheel leaves out. They are fetched by hash
# from conda-forge's build of the same major release, and embedded under :/clang.
function(embed_clang_cuda_headers target)
  set(package clang-22-22.1.6-default_h99862b1_1)
  set(folder ${dev_cache}/${package})
  # Builds that run side by side share the cache.
  file(LOCK ${dev_cache}/.${package}.lock GUARD FUNCTION)
  if(NOT EXISTS ${folder})
    set(channels https://conda.anaconda.org)
    if(DEFINED ENV{CONDA_CHANNEL_ALIAS})
      set(channels $ENV{CONDA_CHANNEL_ALIAS})
    endif()
    file(DOWNLOAD ${channels}/conda-forge/linux-64/${package}.conda ${folder}.part/package.zip
      EXPECTED_HASH SHA256=c0a92dc4a8b0502ae3526e8912ab69df3eb42a5baae3f5860f85490fb62e8e7c
      INACTIVITY_TIMEOUT 60)
    file(ARCHIVE_EXTRACT INPUT ${folder}.part/package.zip DESTINATION ${folder}.part)
    file(ARCHIVE_EXTRACT INPUT ${folder}.part/pkg-${package}.tar.zst DESTINATION ${folder}.part
      PATTERNS "*/__clang_cuda*" "*/cuda_wrappers/*" "info/licenses/*")
    file(RENAME ${folder}.part ${folder})
  endif()
  set(headers ${folder}/lib/clang/22/include)
  file(GLOB_RECURSE files ${headers}/*)
  qt_add_resources(${target} clang PREFIX /clang BASE ${headers} FILES ${files})
  configure_file(${folder}/info/licenses/clang/LICENSE.TXT ${PROJECT_BINARY_DIR}/licenses/llvm.txt COPYONLY)
endfunction()
