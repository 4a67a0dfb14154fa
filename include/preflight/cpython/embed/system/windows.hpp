#pragma once

#include <preflight/cpython/embed/python.hpp>
#include <preflight/cpython/model/machine_view.hpp>
#include <preflight/read/words.hpp>

#if defined(_WIN32)

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <shellapi.h>
#if defined(_MSC_VER)
#pragma comment(lib, "advapi32")
#pragma comment(lib, "shell32")
#endif

#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>

// The system calls of Windows. Text is UTF-8 on the library's side.
namespace preflight::cpython::system {

class wide {
public:
    PREFLIGHT_COLD explicit wide(const text& bytes) noexcept {
        letters_.resize(bytes.size() + 1);
        ::MultiByteToWideChar(CP_UTF8, 0, bytes.c_str(), -1, letters_.begin(), static_cast<int>(letters_.size()));
    }
    operator const wchar_t*() const noexcept { return letters_.begin(); }

private:
    list<wchar_t> letters_;
};

PREFLIGHT_COLD inline text narrow(const wchar_t* letters) noexcept {
    list<char> bytes;
    bytes.resize(std::char_traits<wchar_t>::length(letters) * 3 + 1);
    ::WideCharToMultiByte(CP_UTF8, 0, letters, -1, bytes.begin(), static_cast<int>(bytes.size()), nullptr, nullptr);
    return bytes.begin();
}

/// Calls a function that fills a buffer and returns the length, or zero. The buffer holds any path or variable.
template <class Fill>
answer filled_by(const Fill& fill) noexcept {
    constexpr DWORD size = 32768;
    list<wchar_t> buffer;
    buffer.resize(size);
    const DWORD length = fill(buffer.begin(), size);
    if (length == 0 || length >= size) return {};
    return {finding::found, narrow(buffer.begin())};
}

inline answer working_directory() noexcept {
    return filled_by([](wchar_t* buffer, DWORD size) { return ::GetCurrentDirectoryW(size, buffer); });
}

PREFLIGHT_COLD inline answer real_path(const text& path) noexcept {
    HANDLE file = ::CreateFileW(wide(path), 0, 0, nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) return {};
    answer reply =
        filled_by([file](wchar_t* buffer, DWORD size) { return ::GetFinalPathNameByHandleW(file, buffer, size, 0); });
    ::CloseHandle(file);
    if (starts_with(reply.value, "\\\\?\\") && !starts_with(reply.value, "\\\\?\\UNC"))
        reply.value = rest_from(reply.value, 4);
    return reply;
}

inline answer link_target(const text& /*path*/) noexcept { return {}; }

inline finding last_failure() noexcept {
    if (errno == ENOENT) return finding::missing;
    return errno == EACCES ? finding::denied : finding::failed;
}

PREFLIGHT_COLD inline finding kind(const text& path) noexcept {
    const DWORD attributes = ::GetFileAttributesW(wide(path));
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return ::GetLastError() == ERROR_INVALID_NAME ? finding::failed : finding::missing;
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? finding::directory : finding::found;
}

inline std::FILE* open(const text& path) noexcept {
    std::FILE* file = nullptr;
    errno = ::_wfopen_s(&file, wide(path), L"rb");
    return file;
}

/// The position reached, or -1. A `long` would end at 2 GB.
inline std::int64_t seek(std::FILE* file, std::int64_t offset, int origin) noexcept {
    return ::_fseeki64(file, offset, origin) == 0 ? ::_ftelli64(file) : -1;
}

PREFLIGHT_COLD inline list<text> names_in(const text& directory) noexcept {
    list<text> names;
    WIN32_FIND_DATAW entry;
    HANDLE search = ::FindFirstFileW(wide(concat({directory, "\\*"})), &entry);
    if (search == INVALID_HANDLE_VALUE) return names;
    for (bool has_more = true; has_more; has_more = ::FindNextFileW(search, &entry) != 0)
        names.push_back(narrow(entry.cFileName));
    ::FindClose(search);
    return names;
}

struct image {
    std::string_view constants{};
};
inline image image_of(const void* /*address*/) noexcept { return {}; }

PREFLIGHT_COLD inline answer path_of_image(const void* address) noexcept {
    HMODULE module = nullptr;
    constexpr DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    if (address != nullptr && !::GetModuleHandleExW(flags, static_cast<LPCWSTR>(address), &module)) return {};
    return filled_by([module](wchar_t* buffer, DWORD size) { return ::GetModuleFileNameW(module, buffer, size); });
}

inline answer program() noexcept { return path_of_image(nullptr); }
inline void share_symbols(const void* /*address*/) noexcept {}
inline answer codeset(std::string_view /*locale*/) noexcept {
    return {finding::found, concat({"cp", to_text(::GetACP())})};
}

/// A key's default value, or the names of its children. `key` begins with HKCU\ or HKLM\.
PREFLIGHT_COLD inline answer registry(const text& key, bool lists_children) noexcept {
    HKEY opened = nullptr;
    HKEY hive = starts_with(key, "HKCU") ? HKEY_CURRENT_USER : HKEY_LOCAL_MACHINE;
    if (::RegOpenKeyExW(hive, wide(rest_from(key, 5)), 0, KEY_READ, &opened) != ERROR_SUCCESS) return {};
    answer reply{finding::found};
    wchar_t child[256];
    for (DWORD index = 0; lists_children && ::RegEnumKeyW(opened, index, child, 256) == ERROR_SUCCESS; ++index)
        add_to_phrase(reply.value, narrow(child), "\n");
    const auto read_value = [opened](wchar_t* buffer, DWORD size) {
        LONG bytes = static_cast<LONG>(size * sizeof(wchar_t));
        return ::RegQueryValueW(opened, nullptr, buffer, &bytes) == ERROR_SUCCESS ? DWORD{1} : DWORD{0};
    };
    if (!lists_children) reply.value = filled_by(read_value).value;
    ::RegCloseKey(opened);
    return reply;
}

// CPython has the variables and signals of the Universal C Runtime, which may not be the runtime that this program
// links. If that is not loaded, CPython has been built with this program's.
template <class Function>
Function* universal_runtime(const char* function, Function* own) noexcept {
    HMODULE runtime = ::GetModuleHandleW(header_target.debug ? L"ucrtbased.dll" : L"ucrtbase.dll");
    if (runtime == nullptr) return own;
    return reinterpret_cast<Function*>(reinterpret_cast<void (*)()>(::GetProcAddress(runtime, function)));
}

PREFLIGHT_COLD inline lookup variable(const text& key, list<text>& storage) noexcept {
    const wchar_t* value = universal_runtime("_wgetenv", ::_wgetenv)(wide(key));
    if (value == nullptr) return {};
    storage.push_back(narrow(value));
    return {storage.back(), true};
}

inline std::uint64_t variable_sieve() noexcept { return UINT64_MAX; }

PREFLIGHT_COLD inline void set_variable(const char* key, const lookup& value) noexcept {
    universal_runtime("_wputenv_s", ::_wputenv_s)(wide(key), wide(value.value));
}

using signal_handler = void (*)(int);

struct signal_action {
    signal_handler action = nullptr;

    signal_handler read(int number) noexcept {
        if (number != SIGINT && number != SIGTERM && number != SIGBREAK) return action;
        action = universal_runtime("signal", ::signal)(number, SIG_IGN); // the only way to ask
        restore(number);
        return action;
    }
    [[nodiscard]] signal_handler handler() const noexcept { return action; }
    void restore(int number) const noexcept { universal_runtime("signal", ::signal)(number, action); }
};

/// The arguments of `main` are in the ANSI code page, which loses characters, so those are fetched again.
PREFLIGHT_COLD inline list<text> command_line(const arguments& words) noexcept {
    list<text> converted = words.to_list();
    int count = 0;
    wchar_t** original = __argv == nullptr ? nullptr : ::CommandLineToArgvW(::GetCommandLineW(), &count);
    for (std::size_t i = 0; count == __argc && i < words.size(); ++i) {
        const std::size_t first = static_cast<std::size_t>(count) - words.size(); // the caller may have skipped some
        if (words.size() <= static_cast<std::size_t>(count) && same(words[i], __argv[first + i]))
            converted[i] = narrow(original[first + i]);
    }
    ::LocalFree(original);
    return converted;
}

inline void ignore_sigpipe() noexcept {}
inline const char* fault_of_streams() noexcept { return ""; }

} // namespace preflight::cpython::system

#endif
