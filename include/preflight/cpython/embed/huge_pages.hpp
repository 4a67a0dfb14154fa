#pragma once

#include <preflight/cpython/embed/arenas.hpp>
#include <preflight/cpython/embed/system/posix.hpp>

// One transparent huge page costs as much as thirty ordinary ones, and holds five hundred.
namespace preflight::cpython::detail {

#if defined(MADV_HUGEPAGE)

inline constexpr std::size_t huge_page = std::size_t{2} << 20U;

/// Asks for a huge page inside a block of twice that size, and gives its offset.
inline std::size_t place_huge_page(char* block) noexcept {
    const std::size_t offset = huge_page - reinterpret_cast<std::uintptr_t>(block) % huge_page;
    ::madvise(block + offset, huge_page, MADV_HUGEPAGE);
    return offset;
}

/// While it lives, pymalloc's arenas are cut from one huge page.
class huge_arenas {
public:
    explicit huge_arenas(bool is_wanted) noexcept : hook_(is_wanted && frees_by_unmapping()) {}
    huge_arenas(const huge_arenas&) = delete;
    huge_arenas& operator=(const huge_arenas&) = delete;
    ~huge_arenas() {
        if (next_ != end_) ::munmap(next_, static_cast<std::size_t>(end_ - next_));
        next_ = end_ = nullptr;
    }

    static void* supply(void* context, std::size_t size) noexcept {
        // Frame stacks come this way too, and are small.
        const bool is_arena = size != 0 && size % (huge_page / 8) == 0;
        if (is_arena && end_ == nullptr) map();
        if (is_arena && size <= static_cast<std::size_t>(end_ - next_)) return exchanged(next_, next_ + size);
        return arena_hook<huge_arenas>::replaced.alloc(context, size);
    }

private:
    /// CPython documents that its own allocator does. Where it is linked statically, a host's cannot be told from it.
    static bool frees_by_unmapping() noexcept {
        PyObjectArenaAllocator current;
        PyObject_GetArenaAllocator(&current);
        const std::string_view owner = system::image_of(reinterpret_cast<const void*>(current.free)).name;
        return starts_with(rest_from(owner, find_last(owner, '/') + 1), "libpython3.");
    }

    static void map() noexcept {
        void* mapped = ::mmap(nullptr, 2 * huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (mapped == MAP_FAILED) return;
        char* block = static_cast<char*>(mapped);
        const std::size_t offset = place_huge_page(block);
        next_ = block + offset;
        end_ = next_ + huge_page;
        ::munmap(block, offset);
        if (offset != huge_page) ::munmap(end_, huge_page - offset);
    }

    static inline char* next_ = nullptr;
    static inline char* end_ = nullptr;
    arena_hook<huge_arenas> hook_;
};

/// While it lives, glibc's heap grows into a huge page. Objects of more than 512 bytes go there.
class huge_heap {
public:
    explicit huge_heap([[maybe_unused]] bool is_wanted) noexcept {
#if defined(__GLIBC__)
        if (!is_wanted) return;
        // Once it has freed a block this large, glibc takes the next one from the top of the heap.
        void* volatile first = std::malloc(2 * huge_page + huge_page / 16);
        std::free(first);
        gap_ = std::malloc(2 * huge_page);
        if (gap_ == nullptr) return;
        // Giving back all but the part before the huge page makes that page the top.
        if (void* kept = std::realloc(gap_, place_huge_page(static_cast<char*>(gap_)))) gap_ = kept;
#endif
    }
    huge_heap(const huge_heap&) = delete;
    huge_heap& operator=(const huge_heap&) = delete;
    ~huge_heap() { std::free(gap_); }

private:
    void* gap_ = nullptr;
};

/// Puts what Python allocates in this scope on huge pages.
class huge_pages {
public:
    explicit huge_pages(bool is_wanted) noexcept : heap_(is_wanted), arenas_(is_wanted && uses_arenas) {}

private:
#if defined(WITH_PYMALLOC) && !defined(Py_GIL_DISABLED)
    static constexpr bool uses_arenas = true;
#else
    static constexpr bool uses_arenas = false;
#endif

    huge_heap heap_;
    huge_arenas arenas_;
};

#else

struct huge_pages {
    explicit huge_pages(bool /*is_wanted*/) noexcept {}
};

#endif

} // namespace preflight::cpython::detail
