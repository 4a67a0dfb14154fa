#pragma once

#include <preflight/cpython/embed/python.hpp>
#include <preflight/cpython/model/machine_view.hpp>
#include <preflight/read/process.hpp>
#include <preflight/read/words.hpp>

#if defined(_WIN32)

#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <io.h>

#if defined(_MSC_VER)
#pragma comment(lib, "advapi32")
#endif

namespace preflight::detail {
using far_procedure = std::intptr_t(__stdcall*)();
} // namespace preflight::detail

// As in read/windows.hpp, the program is left to include <windows.h> in its own way.
struct _SECURITY_ATTRIBUTES;
struct HINSTANCE__;
struct HKEY__;
extern "C" {
__declspec(dllimport) unsigned long __stdcall GetLastError();
__declspec(dllimport) unsigned __stdcall GetACP();
__declspec(dllimport) unsigned long __stdcall GetCurrentDirectoryW(unsigned long, wchar_t*);
__declspec(dllimport) unsigned long __stdcall GetFileAttributesW(const wchar_t*);
__declspec(dllimport) void* __stdcall CreateFileW(const wchar_t*, unsigned long, unsigned long, _SECURITY_ATTRIBUTES*,
                                                  unsigned long, unsigned long, void*);
__declspec(dllimport) unsigned long __stdcall GetFinalPathNameByHandleW(void*, wchar_t*, unsigned long, unsigned long);
__declspec(dllimport) int __stdcall CloseHandle(void*);
__declspec(dllimport) void __stdcall Sleep(unsigned long);
__declspec(dllimport) HINSTANCE__* __stdcall GetModuleHandleW(const wchar_t*);
__declspec(dllimport) int __stdcall GetModuleHandleExW(unsigned long, const wchar_t*, HINSTANCE__**);
__declspec(dllimport) unsigned long __stdcall GetModuleFileNameW(HINSTANCE__*, wchar_t*, unsigned long);
__declspec(dllimport) preflight::detail::far_procedure __stdcall GetProcAddress(HINSTANCE__*, const char*);
__declspec(dllimport) long __stdcall RegOpenKeyExW(HKEY__*, const wchar_t*, unsigned long, unsigned long, HKEY__**);
__declspec(dllimport) long __stdcall RegEnumKeyW(HKEY__*, unsigned long, wchar_t*, unsigned long);
__declspec(dllimport) long __stdcall RegQueryValueW(HKEY__*, const wchar_t*, wchar_t*, long*);
__declspec(dllimport) long __stdcall RegCloseKey(HKEY__*);
}

// The system calls of Windows. Text is UTF-8 on the library's side.
namespace preflight::cpython::system {

using preflight::detail::narrow;
using preflight::detail::wide;

/// The constants of <windows.h> that are used here, under their own names in lower case.
namespace win32 {
using dword = unsigned long;
inline constexpr dword open_existing = 3;
inline constexpr dword file_flag_backup_semantics = 0x02000000;
inline constexpr dword file_attribute_directory = 0x10;
inline constexpr dword invalid_file_attributes = 0xFFFFFFFF;
inline constexpr dword error_invalid_name = 123;
inline constexpr dword get_module_handle_ex_flag_unchanged_refcount = 2;
inline constexpr dword get_module_handle_ex_flag_from_address = 4;
inline constexpr dword key_read = 0x20019;
inline constexpr std::intptr_t invalid_handle_value = -1;
inline constexpr std::intptr_t hkey_current_user = INT32_MIN + 1;
inline constexpr std::intptr_t hkey_local_machine = INT32_MIN + 2;
} // namespace win32

/// Calls a function that fills a buffer and returns the length, or zero. The buffer holds any path or variable.
template <class Fill>
answer filled_by(const Fill& fill) noexcept {
    constexpr win32::dword size = 32768;
    list<wchar_t> buffer;
    buffer.resize(size);
    const win32::dword length = fill(buffer.begin(), size);
    if (length == 0 || length >= size) return {};
    return {finding::found, narrow(buffer.begin())};
}

inline answer working_directory() noexcept {
    return filled_by([](wchar_t* buffer, win32::dword size) { return ::GetCurrentDirectoryW(size, buffer); });
}

PREFLIGHT_COLD inline answer real_path(const text& path) noexcept {
    void* file =
        ::CreateFileW(wide(path), 0, 0, nullptr, win32::open_existing, win32::file_flag_backup_semantics, nullptr);
    if (reinterpret_cast<std::intptr_t>(file) == win32::invalid_handle_value) return {};
    answer reply = filled_by(
        [file](wchar_t* buffer, win32::dword size) { return ::GetFinalPathNameByHandleW(file, buffer, size, 0); });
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
    const win32::dword attributes = ::GetFileAttributesW(wide(path));
    if (attributes == win32::invalid_file_attributes)
        return ::GetLastError() == win32::error_invalid_name ? finding::failed : finding::missing;
    return (attributes & win32::file_attribute_directory) != 0 ? finding::directory : finding::found;
}

/// The position reached, or -1. A `long` would end at 2 GB.
inline std::int64_t seek(std::FILE* file, std::int64_t offset, int origin) noexcept {
    return ::_fseeki64(file, offset, origin) == 0 ? ::_ftelli64(file) : -1;
}

PREFLIGHT_COLD inline list<text> names_in(const text& directory) noexcept {
    list<text> names;
    _wfinddata64_t entry;
    const std::intptr_t search = ::_wfindfirst64(wide(concat({directory, "\\*"})), &entry);
    if (search == -1) return names;
    for (bool has_more = true; has_more; has_more = ::_wfindnext64(search, &entry) == 0)
        names.push_back(narrow(entry.name));
    ::_findclose(search);
    return names;
}

struct image {
    std::string_view constants{};
};
inline image image_of(const void* /*address*/) noexcept { return {}; }

PREFLIGHT_COLD inline answer path_of_image(const void* address) noexcept {
    HINSTANCE__* module = nullptr;
    constexpr win32::dword flags =
        win32::get_module_handle_ex_flag_from_address | win32::get_module_handle_ex_flag_unchanged_refcount;
    if (address != nullptr && !::GetModuleHandleExW(flags, static_cast<const wchar_t*>(address), &module)) return {};
    return filled_by(
        [module](wchar_t* buffer, win32::dword size) { return ::GetModuleFileNameW(module, buffer, size); });
}

inline answer program() noexcept { return path_of_image(nullptr); }
inline void share_symbols(const void* /*address*/) noexcept {}
inline answer codeset(std::string_view /*locale*/) noexcept {
    return {finding::found, concat({"cp", to_text(::GetACP())})};
}

/// A key's default value, or the names of its children. `key` begins with HKCU\ or HKLM\.
PREFLIGHT_COLD inline answer registry(const text& key, bool lists_children) noexcept {
    HKEY__* opened = nullptr;
    auto* hive =
        reinterpret_cast<HKEY__*>(starts_with(key, "HKCU") ? win32::hkey_current_user : win32::hkey_local_machine);
    if (::RegOpenKeyExW(hive, wide(rest_from(key, 5)), 0, win32::key_read, &opened) != 0) return {};
    answer reply{finding::found};
    wchar_t child[256];
    for (win32::dword index = 0; lists_children && ::RegEnumKeyW(opened, index, child, 256) == 0; ++index)
        add_to_phrase(reply.value, narrow(child), "\n");
    const auto read_value = [opened](wchar_t* buffer, win32::dword size) {
        long bytes = static_cast<long>(size * sizeof(wchar_t));
        return ::RegQueryValueW(opened, nullptr, buffer, &bytes) == 0 ? 1UL : 0UL;
    };
    if (!lists_children) reply.value = filled_by(read_value).value;
    ::RegCloseKey(opened);
    return reply;
}

// CPython has the variables and signals of the Universal C Runtime, which may not be the runtime that this program
// links. If that is not loaded, CPython has been built with this program's.
template <class Function>
Function* universal_runtime(const char* function, Function* own) noexcept {
    HINSTANCE__* runtime = ::GetModuleHandleW(header_target.debug ? L"ucrtbased.dll" : L"ucrtbase.dll");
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

/// Leaves this thread waiting until the process ends.
[[noreturn]] PREFLIGHT_INLINE inline void park() noexcept {
    for (;;) ::Sleep(~0UL);
}

inline void ignore_sigpipe() noexcept {}
inline const char* fault_of_streams() noexcept { return ""; }

} // namespace preflight::cpython::system

#endif
