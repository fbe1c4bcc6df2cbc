// Stands in for Microsoft's programs, which cannot be had under wine. It goes by its file's name:
//   vswhere  prints the file vswhere.json that lies beside it
//   cl, link keep their response file in RECORDINGS, refuse some of what the real ones refuse, and
//            write an output that is not real code
//   nested   starts a copy of itself, and both wait
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>
#include <windows.h>

#include <shellapi.h>

namespace {

namespace fs = std::filesystem;

std::string contentOf(const fs::path& path)
{
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

/// Split by Windows' own rules.
std::vector<std::wstring> wordsIn(const fs::path& responseFile)
{
    const std::string bytes = contentOf(responseFile);
    const std::wstring line =
        L"program " +
        std::wstring(reinterpret_cast<const wchar_t*>(bytes.data()) + 1, bytes.size() / 2 - 1);
    int count = 0;
    wchar_t** words = CommandLineToArgvW(line.c_str(), &count);
    return {words + 1, words + count};
}

/// What link says about the libraries among these words; empty if it would find them all.
std::wstring complaintAboutLibraries(const std::vector<std::wstring>& words)
{
    std::vector<fs::path> folders{"."};
    std::wistringstream variable(_wgetenv(L"LIB") != nullptr ? _wgetenv(L"LIB") : L"");
    for (std::wstring folder; std::getline(variable, folder, L';');)
        folders.emplace_back(folder);
    std::vector<std::wstring> libraries;
    for (const std::wstring& word : words) {
        if (word == L"/LIBPATH:")
            return L"LNK1146: no argument specified with option '/LIBPATH:'";
        if (word.starts_with(L"/LIBPATH:"))
            folders.emplace_back(word.substr(word.find(L':') + 1));
        else if (word == L"-DWITH_PYTHON") // pyconfig.h asks for it.
            libraries.emplace_back(L"python311.lib");
        else if (word.ends_with(L".lib") && !word.starts_with(L'/'))
            libraries.push_back(word);
    }
    for (const std::wstring& library : libraries) {
        if (std::ranges::none_of(folders,
                                 [&](const fs::path& each) { return fs::exists(each / library); }))
            return L"LNK1181: cannot open input file '" + library + L'\'';
    }
    return {};
}

int compileOrLink(const std::wstring& tool, std::vector<std::wstring> words)
{
    std::cerr << "Microsoft (R) C/C++ Optimizing Compiler Version 19.38.33130 for x64\n";
    if (words.size() == 1 && words[0].starts_with(L'@')) {
        const fs::path file = words[0].substr(1);
        if (const wchar_t* folder = _wgetenv(L"RECORDINGS"))
            fs::copy_file(file, fs::path(folder) / (tool + L'-' + file.filename().wstring()),
                          fs::copy_options::overwrite_existing);
        words = wordsIn(file);
    }
    if (!words.empty() &&
        (_wgetenv(L"INCLUDE") == nullptr || _wgetenv(L"DISTUTILS_USE_SDK") == nullptr)) {
        std::cout
            << "a.cpp(1): fatal error C1083: Cannot open include file: 'corecrt.h': No such file\n";
        return 2;
    }
    if (const std::wstring complaint = complaintAboutLibraries(words); !complaint.empty()) {
        std::wcout << L"LINK : fatal error " << complaint << L'\n';
        return 2;
    }
    for (const std::wstring& word : words) {
        if (word == L"-Wno-reorder") {
            std::cout
                << "cl : Command line error D8021 : invalid numeric argument '/Wno-reorder'\n";
            return 2;
        }
        for (const std::wstring option : {L"/Fo", L"/OUT:", L"/out:"}) {
            if (word.starts_with(option))
                std::ofstream(fs::path(word.substr(option.size()))) << "stand-in";
        }
    }
    return 0;
}

} // namespace

int wmain(int count, wchar_t** arguments)
{
    std::wstring own(32768, 0);
    own.resize(GetModuleFileNameW(nullptr, own.data(), static_cast<DWORD>(own.size())));
    fs::path program(own);
    if (program.stem() == "vswhere") {
        std::cout << contentOf(program.replace_extension("json"));
        return 0;
    }
    if (program.stem() != "nested")
        return compileOrLink(program.stem().wstring(), {arguments + 1, arguments + count});
    STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW)};
    PROCESS_INFORMATION child{};
    std::wstring line = L"nested child";
    if (count == 1 && CreateProcessW(own.c_str(), line.data(), nullptr, nullptr, FALSE, 0, nullptr,
                                     nullptr, &startup, &child) != 0)
        std::cout << child.dwProcessId << std::endl;
    Sleep(600'000);
    return 0;
}
