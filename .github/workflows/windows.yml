# What wine cannot show: Opwright built by MSVC, and a real op built by Opwright with MSVC.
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

      - name: Install a real op, and run it
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          $folder = "$env:RUNNER_TEMP\my env (1)"
          $result = build\msvc\bin\opwright.exe install --new-env $folder --ops cpu_adam --yes --json | ConvertFrom-Json
          if ($result.ops[0].state -ne "ran") { throw "cpu_adam did not run." }
