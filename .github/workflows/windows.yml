# What wine cannot show: Opwright built by MSVC, and a real op built by Opwright on Windows itself.
name: Windows
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read

jobs:
  msvc:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: jurplel/install-qt-action@v4
        with:
          version: "6.10.*"
          archives: qtbase qttools
          cache: true
          setup-python: false
      - run: vcpkg install zlib:x64-windows-static-md

      # vcvars is called only here, so that Opwright below has to find the compiler itself.
      - name: Build and test
        shell: cmd
        run: |
          for /f "delims=" %%i in ('vswhere -latest -property installationPath') do call "%%i\VC\Auxiliary\Build\vcvars64.bat"
          cmake --preset msvc "-DCMAKE_PREFIX_PATH=%QT_ROOT_DIR%;%VCPKG_INSTALLATION_ROOT%\installed\x64-windows-static-md" || exit /b 1
          cmake --build build\msvc || exit /b 1
          ctest --test-dir build\msvc --output-on-failure --label-exclude wine

      # The second run also builds the portable compiler's C++ library, which packages bring along.
      - name: Install a real op with each compiler, and train with it
        shell: pwsh
        env:
          USE_LIBUV: "0"
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          $folder = "$env:RUNNER_TEMP\my env (1)"
          foreach ($compiler in "MSVC", "portable") {
            $choices = if ($compiler -eq "MSVC") { "--new-env", $folder } else { "--python", $folder, "--compiler", "portable" }
            $result = build\msvc\bin\opwright.exe install @choices --ops cpu_adam --yes --json | ConvertFrom-Json
            if ($result.ops[0].state -ne "ran") { throw "cpu_adam did not run." }
            $manifest = Get-Content -LiteralPath "$($result.wheel).json" | ConvertFrom-Json
            if (-not $manifest.compiler.StartsWith($compiler)) { throw "It was built with $($manifest.compiler)." }
            & "$folder\Scripts\python.exe" tests\python\train_like_torch.py
          }
