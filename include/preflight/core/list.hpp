#pragma once

#include <preflight/core/text.hpp>

#include <initializer_list>

namespace preflight {

/// A view of a table that lives elsewhere. It stands in for std::span, whose header is slow to compile.
template <class T>
struct rows {
    const T* first = nullptr;
    std::size_t count = 0;

    [[nodiscard]] PREFLIGHT_INLINE constexpr const T* begin() const noexcept { return first; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr const T* end() const noexcept {
        return count == 0 ? first : first + count;
    }
    [[nodiscard]] PREFLIGHT_INLINE constexpr std::size_t size() const noexcept { return count; }
    PREFLIGHT_INLINE constexpr const T& operator[](std::size_t index) const noexcept { return first[index]; }
};

namespace detail {

/// Whether lists of `T` grow in code that is timed. The others grow in cold code.
template <class T>
inline constexpr bool grows_often = std::same_as<T, text>;

PREFLIGHT_COLD constexpr std::size_t rarely_grown_capacity(std::size_t current, std::size_t needed) noexcept {
    return grown_capacity(current, needed);
}

} // namespace detail

/// An owning sequence that works in constant evaluation on every supported compiler.
template <class T>
class list {
public:
    using value_type = T;

    constexpr list() noexcept = default;
    constexpr list(std::initializer_list<T> items) noexcept {
        for (const T& item : items) push_back(T(item));
    }
    PREFLIGHT_OUTLINE constexpr list(const list& other) noexcept { append(other); }
    constexpr list(list&& other) noexcept : items_(other.items_), size_(other.size_), capacity_(other.capacity_) {
        other.forget();
    }
    PREFLIGHT_OUTLINE constexpr list& operator=(const list& other) noexcept {
        if (other.size_ == 0)
            clear();
        else if (this != &other)
            *this = list(other);
        return *this;
    }
    PREFLIGHT_OUTLINE constexpr list& operator=(list&& other) noexcept {
        if (this == &other) return *this;
        clear();
        items_ = other.items_;
        size_ = other.size_;
        capacity_ = other.capacity_;
        other.forget();
        return *this;
    }
    // It leaves its pointer dangling. GCC 12 destroys the result of `constant ? a : b` while folding it, and would go
    // on to use what is left if that looked like an empty list.
    constexpr ~list() {
        if (capacity_ != 0) destroy();
    }

    constexpr void clear() noexcept {
        if (capacity_ != 0) destroy();
        forget();
    }
    PREFLIGHT_OUTLINE constexpr void reserve(std::size_t count) noexcept {
        if (count > capacity_) grow(detail::grown_capacity(capacity_, count));
    }
    constexpr void resize(std::size_t count) noexcept {
        make_room(count);
        while (size_ > count) items_[--size_] = T();
        size_ = static_cast<std::uint32_t>(count);
    }
    /// Adds a value-initialized item, for the caller to fill.
    constexpr T& emplace_back() noexcept {
        if (size_ == capacity_) make_room(size_ < 4 ? 4 : std::size_t{size_} + 1);
        return items_[size_++];
    }
    PREFLIGHT_OUTLINE constexpr void push_back(T item) noexcept { emplace_back() = static_cast<T&&>(item); }
    PREFLIGHT_OUTLINE constexpr void append(const list& more, std::size_t first = 0) noexcept {
        const std::size_t last = more.size_;
        if (first < last) make_room(size_ + last - first);
        for (std::size_t i = first; i < last; ++i) items_[size_++] = more.items_[i];
    }

    [[nodiscard]] PREFLIGHT_INLINE constexpr std::size_t size() const noexcept { return size_; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr const T* begin() const noexcept { return items_; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr const T* end() const noexcept {
        return size_ == 0 ? items_ : items_ + size_;
    }
    PREFLIGHT_INLINE constexpr T* begin() noexcept { return items_; }
    PREFLIGHT_INLINE constexpr T* end() noexcept { return size_ == 0 ? items_ : items_ + size_; }
    PREFLIGHT_INLINE constexpr const T& operator[](std::size_t index) const noexcept { return items_[index]; }
    PREFLIGHT_INLINE constexpr T& operator[](std::size_t index) noexcept { return items_[index]; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr rows<T> view() const noexcept { return {items_, size_}; }
    [[nodiscard]] constexpr const T& front() const noexcept { return items_[0]; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr const T& back() const noexcept { return items_[size_ - 1]; }
    PREFLIGHT_INLINE constexpr T& back() noexcept { return items_[size_ - 1]; }

    template <class Value>
    [[nodiscard]] PREFLIGHT_OUTLINE constexpr bool contains(const Value& value) const noexcept {
        for (std::size_t i = 0; i < size_; ++i) {
            if (items_[i] == value) return true;
        }
        return false;
    }

    /// Converts to std::vector and its like.
    template <class Container>
        requires requires(Container container, const T& item) {
            container.get_allocator();
            container.emplace_back(item);
        }
    operator Container() const {
        Container result;
        for (const T& item : *this) result.emplace_back(item);
        return result;
    }

    friend constexpr bool operator==(const list& left, const list& right) noexcept {
        if (left.size_ != right.size_) return false;
        for (std::size_t i = 0; i < left.size_; ++i) {
            if (!(left.items_[i] == right.items_[i])) return false;
        }
        return true;
    }

private:
    PREFLIGHT_INLINE constexpr void grow(std::size_t capacity) noexcept {
        T* items = new T[capacity]();
        for (std::size_t i = 0; i < size_; ++i) items[i] = static_cast<T&&>(items_[i]);
        if (capacity_ != 0) destroy();
        items_ = items;
        capacity_ = static_cast<std::uint32_t>(capacity);
    }
    PREFLIGHT_COLD constexpr void grow_rarely(std::size_t count) noexcept {
        if (count > capacity_) grow(detail::rarely_grown_capacity(capacity_, count));
    }
    PREFLIGHT_INLINE constexpr void make_room(std::size_t count) noexcept {
        if constexpr (detail::grows_often<T>)
            reserve(count);
        else
            grow_rarely(count);
    }
    PREFLIGHT_OUTLINE constexpr void destroy() const noexcept { delete[] items_; }
    constexpr void forget() noexcept {
        items_ = nullptr;
        size_ = capacity_ = 0;
    }

    T* items_ = nullptr;
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 0;
};

/// A fixed array that may be empty.
template <class T, std::size_t Count>
struct fixed_list {
    T items[Count == 0 ? 1 : Count]{};

    [[nodiscard]] PREFLIGHT_INLINE constexpr rows<T> view() const noexcept { return {items, Count}; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr const T* begin() const noexcept { return items; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr const T* end() const noexcept { return items + Count; }
};

} // namespace preflight
