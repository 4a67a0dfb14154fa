#pragma once

#include <preflight/cpython/embed/python.hpp>
#include <preflight/cpython/model/machine_view.hpp>
#include <preflight/read/process.hpp>
#include <preflight/read/words.hpp>

#if !defined(_WIN32)

#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dirent.h>
#include <dlfcn.h>
#include <langinfo.h>
#include <sys/stat.h>
#include <unistd.h>
#if defined(__APPLE__)
#include <mach-o/dyld.h>
#include <xlocale.h>
#else
#include <link.h>
#endif
#if defined(__linux__)
#include <sys/auxv.h>
#endif

// The system calls of Linux, macOS and their relatives.
namespace preflight::cpython::system {

PREFLIGHT_COLD inline answer adopt(char* allocated) noexcept {
    if (allocated == nullptr) return {};
    answer reply{finding::found, allocated};
    std::free(allocated);
    return reply;
}

inline answer working_directory() noexcept { return adopt(::getcwd(nullptr, 0)); }
inline answer real_path(const text& path) noexcept { return adopt(::realpath(path.c_str(), nullptr)); }

PREFLIGHT_COLD inline answer link_target(const text& path) noexcept {
    char target[4097];
    const ssize_t size = ::readlink(path.c_str(), target, sizeof target);
    if (size < 0) return {};
    return {finding::found, std::string_view(target, static_cast<std::size_t>(size))};
}

inline finding last_failure() noexcept {
    if (errno == ENOENT) return finding::missing;
    return errno == EACCES || errno == EPERM ? finding::denied : finding::failed;
}

/// What is at a path, or why that cannot be told.
PREFLIGHT_COLD inline finding kind(const text& path) noexcept {
    struct stat status;
    if (::stat(path.c_str(), &status) != 0) return last_failure();
    if (S_ISREG(status.st_mode)) return (status.st_mode & 0111U) != 0 ? finding::executable : finding::found;
    return S_ISDIR(status.st_mode) ? finding::directory : finding::special;
}

/// The position reached, or -1.
inline std::int64_t seek(std::FILE* file, off_t offset, int origin) noexcept {
    return ::fseeko(file, offset, origin) == 0 ? ::ftello(file) : -1;
}

PREFLIGHT_COLD inline list<text> names_in(const text& directory) noexcept {
    list<text> names;
    DIR* entries = ::opendir(directory.c_str());
    if (entries == nullptr) return names;
    while (const dirent* entry = ::readdir(entries)) names.emplace_back() += entry->d_name;
    ::closedir(entries);
    return names;
}

/// The program or shared object that holds an address.
struct image {
    const void* address = nullptr;
    const char* name = "";        ///< as it was loaded; empty for the program
    std::string_view constants{}; ///< the segment that holds the address, where that can be told
};

/// With ELF, a null address stands for one in the program.
PREFLIGHT_COLD inline image image_of(const void* address) noexcept {
    image found{address};
#if defined(__APPLE__)
    if (Dl_info info; ::dladdr(address, &info) != 0) found.name = info.dli_fname;
#else
    const auto visit = [](dl_phdr_info* info, std::size_t /*size*/, void* data) {
        image& wanted = *static_cast<image*>(data);
        if (wanted.address == nullptr) wanted.address = info->dlpi_phdr; // the program comes first
        for (std::size_t i = 0; i < info->dlpi_phnum; ++i) {
            const auto& segment = info->dlpi_phdr[i];
            const std::uintptr_t offset =
                reinterpret_cast<std::uintptr_t>(wanted.address) - info->dlpi_addr - segment.p_vaddr;
            if (segment.p_type != PT_LOAD || offset >= segment.p_memsz) continue;
            wanted.name = info->dlpi_name;
#if defined(__linux__) && !defined(__GLIBC__)
            // Only glibc leaves the program nameless; musl calls it argv[0].
            if (reinterpret_cast<std::uintptr_t>(info->dlpi_phdr) == ::getauxval(AT_PHDR)) wanted.name = "";
#endif
            wanted.constants = {static_cast<const char*>(wanted.address) - offset, segment.p_memsz};
            return 1;
        }
        return 0;
    };
    ::dl_iterate_phdr(visit, &found);
#endif
    return found;
}

#if defined(__linux__)
/// The file that is mapped at an address, by the kernel's name for it.
PREFLIGHT_COLD inline answer mapped_file(const void* address) noexcept {
    text maps;
    std::FILE* file = preflight::detail::open_for_reading("/proc/self/maps");
    if (file == nullptr) return {};
    char block[4096];
    while (const std::size_t count = std::fread(block, 1, sizeof block, file)) maps += {block, count};
    std::fclose(file);
    // Each line is "start-end ... path", in the order of the addresses.
    for (pieces line(maps, '\n'); line.next();) {
        const std::string_view end = cut(*line, '-').after;
        if (end.empty() || std::strtoul(end.data(), nullptr, 16) <= reinterpret_cast<std::uintptr_t>(address)) continue;
        const halves path = cut(*line, '/');
        return {path.found ? finding::found : finding::missing, rest_from(*line, path.before.size())};
    }
    return {};
}
#endif

PREFLIGHT_COLD inline answer program() noexcept {
#if defined(__APPLE__)
    char path[4096];
    std::uint32_t size = sizeof path;
    if (_NSGetExecutablePath(path, &size) != 0) return {};
    return real_path(path);
#else
#if defined(__linux__)
    // The kernel loaded no loader, so what it ran may be the loader itself, as in `ld.so ./host`.
    if (::getauxval(AT_BASE) == 0) return mapped_file(image_of(nullptr).address);
#endif
    return link_target("/proc/self/exe");
#endif
}

PREFLIGHT_COLD inline answer path_of_image(const void* address) noexcept {
    const image found = image_of(address);
    if (*found.name == '\0') return program();
#if defined(__linux__)
    // A relative name counts from the working directory at the time of loading, which may since have changed or gone.
    if (*found.name != '/')
        if (answer mapped = mapped_file(address); mapped.is_file()) return mapped;
#endif
    return real_path(found.name);
}

/// Extension modules do not link libpython, so they cannot load if a plug-in brought it in with RTLD_LOCAL.
inline void share_symbols(const void* address) noexcept {
    const image found = image_of(address);
    if (*found.name != '\0') ::dlopen(found.name, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
}

#if defined(__ANDROID__) && __ANDROID_API__ < 26
// There is no nl_langinfo, and Python takes every locale for UTF-8.
inline answer codeset(std::string_view /*locale_name*/) noexcept { return codeset_answer("UTF-8"); }
#else
PREFLIGHT_COLD inline answer codeset_of_another(std::string_view locale_name) noexcept {
    locale_t locale = ::newlocale(LC_CTYPE_MASK, text(locale_name).c_str(), locale_t{});
    if (locale == locale_t{}) return {};
    answer reply{finding::found, ::nl_langinfo_l(CODESET, locale)};
    ::freelocale(locale);
    return reply;
}

inline answer codeset(std::string_view locale_name) noexcept {
    if (same(locale_name, std::setlocale(LC_CTYPE, nullptr))) return codeset_answer(::nl_langinfo(CODESET));
    return codeset_of_another(locale_name);
}
#endif

inline answer registry(const text& /*key*/, bool /*lists_children*/) noexcept { return {}; }

using preflight::detail::environment_entries;

/// `storage` is for systems that have to convert the value.
inline lookup variable(std::string_view key, list<text>& /*storage*/) noexcept {
    for (char** entry = environment_entries(); entry != nullptr && *entry != nullptr; ++entry) {
        if (**entry == key[0] && std::strncmp(*entry, key.data(), key.size()) == 0 && (*entry)[key.size()] == '=')
            return {*entry + key.size() + 1, true};
    }
    return {};
}

inline std::uint64_t variable_sieve() noexcept {
    std::uint64_t bits = 0;
    for (char** entry = environment_entries(); entry != nullptr && *entry != nullptr; ++entry) {
        const char* name = *entry;
        if (name[0] == 'P' ? name[1] != 'Y' : name[0] != 'L' || (name[1] != 'C' && name[1] != 'A')) continue;
        if (const char* end = std::strchr(name, '='); end != nullptr)
            bits |= sieve_bit({name, static_cast<std::size_t>(end - name)});
    }
    return bits;
}

PREFLIGHT_COLD inline void set_variable(const char* key, const lookup& value) noexcept {
    if (value.found)
        ::setenv(key, text(value.value).c_str(), 1);
    else
        ::unsetenv(key);
}

using signal_handler = void (*)(int);

/// What the process does on one signal.
struct signal_action {
    struct sigaction action{};

    signal_handler read(int number) noexcept {
        ::sigaction(number, nullptr, &action);
        return handler();
    }
    [[nodiscard]] PREFLIGHT_INLINE signal_handler handler() const noexcept { return action.sa_handler; }
    void restore(int number) const noexcept { ::sigaction(number, &action, nullptr); }
};

/// Leaves this thread waiting until the process ends.
[[noreturn]] PREFLIGHT_INLINE inline void park() noexcept {
    for (;;) ::pause();
}

inline void ignore_sigpipe() noexcept { std::signal(SIGPIPE, SIG_IGN); }

/// Why Python could not set up its standard streams; empty if it can.
inline const char* fault_of_streams() noexcept {
    struct stat status;
    return ::fstat(STDIN_FILENO, &status) == 0 && S_ISDIR(status.st_mode) ? "Standard input is a directory" : "";
}

} // namespace preflight::cpython::system

#endif
