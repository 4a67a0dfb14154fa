#pragma once

#include <preflight/cpython/embed/python.hpp>

#if defined(__linux__)
#include <sys/mman.h>
#endif

// The memory that pymalloc takes first. A tenth of a start goes into faulting it in, page by page.
namespace preflight::cpython::detail {

/// While it lives, `Source::supply` stands in for the arena allocator. Freeing is not hooked, so that nothing points
/// into a plug-in that may be unloaded. Hooks must be removed in the reverse order of their making.
template <class Source>
class arena_hook {
public:
    explicit arena_hook(bool is_wanted) noexcept {
        if (!is_wanted) return;
        PyObject_GetArenaAllocator(&replaced);
        PyObjectArenaAllocator hook{replaced.ctx, Source::supply, replaced.free};
        PyObject_SetArenaAllocator(&hook);
        is_installed_ = true;
    }
    arena_hook(const arena_hook&) = delete;
    arena_hook& operator=(const arena_hook&) = delete;
    ~arena_hook() { remove(); }

    static void remove() noexcept {
        if (is_installed_) PyObject_SetArenaAllocator(&replaced);
        is_installed_ = false;
    }

    static inline PyObjectArenaAllocator replaced{};

private:
    static inline bool is_installed_ = false;
};

/// Every start fills most of its first arena, and site a part of the second, so one call for each faults that in.
struct first_arenas {
    static constexpr std::size_t arena_size = std::size_t{1} << 20U;
    static inline std::size_t bytes_left = 0;

#if defined(MADV_POPULATE_WRITE)
    static constexpr bool is_supported = true;
#else
    static constexpr bool is_supported = false;
#endif

    static void* supply(void* context, std::size_t size) noexcept {
        // Frame stacks come this way too. If one comes first, pymalloc is not in use.
        const std::size_t bytes = size != arena_size ? 0 : (bytes_left < size ? bytes_left : size);
        bytes_left -= bytes;
        if (bytes_left == 0 || bytes_left >= arena_size) arena_hook<first_arenas>::remove();
        void* arena = arena_hook<first_arenas>::replaced.alloc(context, size);
#if defined(MADV_POPULATE_WRITE)
        if (arena != nullptr && bytes != 0) ::madvise(arena, bytes, MADV_POPULATE_WRITE);
#endif
        return arena;
    }
};

} // namespace preflight::cpython::detail
