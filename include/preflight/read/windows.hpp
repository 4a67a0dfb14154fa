#pragma once

#include <preflight/core/strings.hpp>

#if defined(_WIN32)

#include <cstdlib>

#if defined(_MSC_VER)
#pragma comment(lib, "shell32")
#endif

// Declared here because <windows.h> can be included only once, and what it then brings is for the program to choose.
extern "C" {
__declspec(dllimport) int __stdcall MultiByteToWideChar(unsigned, unsigned long, const char*, int, wchar_t*, int);
__declspec(dllimport) int __stdcall WideCharToMultiByte(unsigned, unsigned long, const wchar_t*, int, char*, int,
                                                        const char*, int*);
__declspec(dllimport) wchar_t* __stdcall GetCommandLineW();
__declspec(dllimport) wchar_t** __stdcall CommandLineToArgvW(const wchar_t*, int*);
__declspec(dllimport) void* __stdcall LocalFree(void*);
__declspec(dllimport) wchar_t* __stdcall GetEnvironmentStringsW();
__declspec(dllimport) int __stdcall FreeEnvironmentStringsW(wchar_t*);
}

// Between the text of Windows and the library's, which is UTF-8. What cannot be converted is replaced, never refused.
namespace preflight::detail {

inline constexpr unsigned ansi_code_page = 0;
inline constexpr unsigned utf8_code_page = 65001;

class wide {
public:
    PREFLIGHT_COLD explicit wide(const text& bytes, unsigned code_page = utf8_code_page) noexcept {
        letters_.resize(bytes.size() + 1);
        ::MultiByteToWideChar(code_page, 0, bytes.c_str(), -1, letters_.begin(), static_cast<int>(letters_.size()));
    }
    operator const wchar_t*() const noexcept { return letters_.begin(); }

private:
    list<wchar_t> letters_;
};

PREFLIGHT_COLD inline text narrow(const wchar_t* letters, unsigned code_page = utf8_code_page) noexcept {
    list<char> bytes;
    bytes.resize(std::char_traits<wchar_t>::length(letters) * 4 + 1);
    ::WideCharToMultiByte(code_page, 0, letters, -1, bytes.begin(), static_cast<int>(bytes.size()), nullptr, nullptr);
    return bytes.begin();
}

/// Replaces each of `words` that is among `lossy` with its twin in `exact`, and converts the rest if they are ANSI.
/// Different words can be spelled alike in `lossy`, so the search keeps to their order, from `next` on.
PREFLIGHT_COLD inline void recover_words(list<text>& words, const list<text>& lossy, const list<text>& exact,
                                         std::size_t next, bool are_ansi) noexcept {
    const std::size_t count = lossy.size();
    for (text& word : words) {
        std::size_t skipped = 0;
        while (skipped < count && !same(lossy[(next + skipped) % count], word)) ++skipped;
        if (skipped < count) {
            word = exact[(next + skipped) % count];
            next += skipped + 1;
        } else if (are_ansi) {
            word = narrow(wide(word, ansi_code_page));
        }
    }
}

/// The arguments of `main` are in the ANSI code page, which loses characters, so those among `words` are fetched again.
PREFLIGHT_COLD inline void recover_arguments(list<text>& words) noexcept {
    if (__argv == nullptr || __argc == 0 || words.empty()) return;
    list<text> typed;
    list<text> typed_in_ansi;
    int count = 0;
    wchar_t** original = ::CommandLineToArgvW(::GetCommandLineW(), &count);
    for (int i = 0; i < count; ++i) {
        typed.push_back(narrow(original[i]));
        typed_in_ansi.push_back(narrow(original[i], ansi_code_page));
    }
    ::LocalFree(original);

    list<text> of_main;
    for (int i = 0; i < __argc && __argv[i] != nullptr; ++i) of_main.push_back(__argv[i]);
    list<text> exact = of_main;
    recover_words(exact, typed_in_ansi, typed, 0, true); // what a wildcard expanded to was not typed
    const bool skips_first = words.size() < of_main.size() && !same(words[0], of_main[0]);
    recover_words(words, of_main, exact, skips_first ? of_main.size() - words.size() : 0, false);
}

} // namespace preflight::detail

#endif
