; A per-user installer. scripts/package passes VERSION, STAGE, OUT, and REMOVALS: a file with a
; Delete or RMDir for each thing in STAGE, so that uninstalling leaves everything else alone.
; Silent: /S, with /PATH for the PATH entry, and /D=FOLDER last.
Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh

!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Opwright"
Name "Opwright"
BrandingText "Opwright ${VERSION}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Opwright"
InstallDirRegKey HKCU "${KEY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Opwright"
VIAddVersionKey FileDescription "Opwright installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Opwright project"

!define MUI_ICON "../../resources/icons/opwright.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_PAGE_HEADER_TEXT "$(Notices)"
!define MUI_PAGE_HEADER_SUBTEXT "$(NoticesAbout)"
!define MUI_LICENSEPAGE_TEXT_TOP " "
!define MUI_LICENSEPAGE_TEXT_BOTTOM "$(ForYou)"
!define MUI_LICENSEPAGE_BUTTON "$(^NextBtn)"
!insertmacro MUI_PAGE_LICENSE "${STAGE}/NOTICES.txt"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "$INSTDIR\opwright-gui.exe"
!define MUI_FINISHPAGE_RUN_TEXT "$(Launch)"
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
; Windows' own language chooses. The Chinese is model-translated.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

!macro Text NAME ENGLISH CHINESE
  LangString ${NAME} ${LANG_ENGLISH} "${ENGLISH}"
  LangString ${NAME} ${LANG_SIMPCHINESE} "${CHINESE}"
!macroend
!insertmacro Text Notices "Licence notices" "许可声明"
!insertmacro Text NoticesAbout "Opwright's licence, and the libraries that it comes with." "Opwright 的许可证，以及随附的库。"
!insertmacro Text ForYou "Opwright is installed for you alone, and needs no administrator." "Opwright 仅为当前用户安装，无需管理员权限。"
!insertmacro Text Launch "Launch Opwright now" "立即启动 Opwright"
!insertmacro Text Running "Opwright is running. Close it first." "Opwright 正在运行，请先关闭。"
!insertmacro Text Program "Opwright and its Start menu entry" "Opwright 及其“开始”菜单项"
!insertmacro Text AddToPath "Put the opwright command on my PATH" "将 opwright 命令添加到我的 PATH"

; Both programs load this library, so it cannot be opened for writing while one of them runs.
!macro RequireClosed
  ${DoWhile} ${FileExists} "$INSTDIR\Qt6Core.dll"
    ClearErrors
    FileOpen $0 "$INSTDIR\Qt6Core.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "$(Running)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 1
      Quit
    ${EndIf}
  ${Loop}
!macroend

Section "$(Program)"
  SectionIn RO
  !insertmacro RequireClosed
  ; The earlier release knows its own files. _?= makes its uninstaller run in place, and be waited for.
  ReadRegStr $0 HKCU "${KEY}" InstallLocation
  ${If} $0 != ""
  ${AndIf} ${FileExists} "$0\uninstall.exe"
    ExecWait '"$0\uninstall.exe" /S _?=$0'
    Delete "$0\uninstall.exe"
    RMDir $0
  ${EndIf}

  SetOutPath "$INSTDIR"
  File /r "${STAGE}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Opwright.lnk" "$INSTDIR\opwright-gui.exe"
  WriteRegStr HKCU "${KEY}" DisplayName "Opwright"
  WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${KEY}" DisplayIcon "$INSTDIR\opwright-gui.exe"
  WriteRegStr HKCU "${KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${KEY}" NoModify 1
  WriteRegDWORD HKCU "${KEY}" NoRepair 1
SectionEnd

Section /o "$(AddToPath)" OnPath
  ExecWait '"$INSTDIR\user-path.exe" add'
  WriteRegDWORD HKCU "${KEY}" OnPath 1
SectionEnd

Function .onInit
  ReadRegDWORD $1 HKCU "${KEY}" OnPath
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 /PATH $0
  ${IfNot} ${Errors}
  ${OrIf} $1 == 1
    !insertmacro SelectSection ${OnPath}
  ${EndIf}
FunctionEnd

Section Uninstall
  !insertmacro RequireClosed
  ReadRegDWORD $1 HKCU "${KEY}" OnPath
  ${If} $1 == 1
    ExecWait '"$INSTDIR\user-path.exe" remove'
  ${EndIf}
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Opwright.lnk"
  DeleteRegKey HKCU "${KEY}"
SectionEnd
