#pragma once

#include <preflight/core/compiler.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>

namespace preflight {

/// std::exchange without the traits in its noexcept, which take a hundredth of a host's compile time.
template <class T>
PREFLIGHT_INLINE constexpr T exchanged(T& place, std::type_identity_t<T> value) noexcept {
    T old = static_cast<T&&>(place);
    place = static_cast<T&&>(value);
    return old;
}

namespace detail {

template <class T>
concept standard_string = std::same_as<typename T::value_type, char> && requires(T string) {
    typename T::traits_type;
    string.get_allocator();
};

/// The next capacity of a buffer. A size past 32 bits yields one that no allocator can serve.
constexpr std::size_t grown_capacity(std::size_t current, std::size_t needed) noexcept {
    constexpr std::size_t limit = UINT32_MAX - 1;
    if (needed > limit) return PTRDIFF_MAX;
    return current * 2 > needed && current <= limit / 2 ? current * 2 : needed;
}

} // namespace detail

/// An owning, NUL-terminated string of bytes that works in constant evaluation on every supported compiler.
/// There, GCC 12 frees the result of `a ? text(...) : text(...)` too early, so the library chooses with `if`.
class text {
public:
    constexpr text() noexcept = default;
    constexpr text(const char* value) noexcept { assign(value); }
    constexpr text(std::string_view value) noexcept { assign(value); }
    template <detail::standard_string String>
    constexpr text(const String& value) noexcept : text(std::string_view(value)) {}

    constexpr text(const text& other) noexcept { *this = other; }
    constexpr text(text&& other) noexcept : data_(other.data_), size_(other.size_), capacity_(other.capacity_) {
        other.forget();
    }
    PREFLIGHT_OUTLINE constexpr text& operator=(const text& other) noexcept {
        if (other.capacity_ != 0)
            assign(other);
        else
            refer_to(other);
        return *this;
    }
    template <std::convertible_to<std::string_view> Other>
        requires(!std::same_as<Other, text>)
    PREFLIGHT_INLINE constexpr text& operator=(const Other& other) noexcept {
        assign(other);
        return *this;
    }
    PREFLIGHT_OUTLINE constexpr text& operator=(text&& other) noexcept {
        if (this == &other) return *this;
        if (capacity_ != 0) delete[] data_;
        data_ = other.data_;
        size_ = other.size_;
        capacity_ = other.capacity_;
        other.forget();
        return *this;
    }
    constexpr ~text() {
        if (capacity_ != 0) delete[] data_;
    }

    /// Refers to a string literal without copying it.
    static constexpr text borrow(std::string_view literal) noexcept {
        text result;
        result.refer_to(literal);
        return result;
    }

    /// The same as assigning `borrow(literal)`, with less work.
    constexpr void refer_to(std::string_view literal) noexcept {
        if (capacity_ != 0) delete[] data_;
        data_ = literal.empty() ? "" : literal.data();
        size_ = static_cast<std::uint32_t>(literal.size());
        capacity_ = 0;
    }

    /// `more` may be a part of this text.
    PREFLIGHT_OUTLINE constexpr text& append(std::string_view more) noexcept {
        const std::size_t added = more.size();
        if (added == 0) return *this;
        const std::size_t size = size_ + added;
        const char* retired = data_;
        const bool moves = size > capacity_;
        const bool owned = capacity_ != 0;
        if (moves) {
            const std::size_t capacity = detail::grown_capacity(capacity_, size);
            char* buffer = new char[capacity + 1];
            copy(buffer, data_, size_);
            data_ = buffer;
            capacity_ = static_cast<std::uint32_t>(capacity);
        }
        char* buffer = const_cast<char*>(data_);
        copy(buffer + size_, more.data(), added);
        buffer[size] = '\0';
        size_ = static_cast<std::uint32_t>(size);
        if (moves && owned) delete[] retired;
        return *this;
    }
    PREFLIGHT_INLINE constexpr text& operator+=(std::string_view more) noexcept { return append(more); }
    PREFLIGHT_OUTLINE constexpr text& operator+=(char more) noexcept { return append({&more, 1}); }

    [[nodiscard]] PREFLIGHT_INLINE constexpr const char* c_str() const noexcept { return data_; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr const char* data() const noexcept { return data_; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr std::size_t size() const noexcept { return size_; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr const char* begin() const noexcept { return data_; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr const char* end() const noexcept { return data_ + size_; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr std::string_view view() const noexcept { return {data_, size_}; }
    PREFLIGHT_INLINE constexpr char operator[](std::size_t index) const noexcept { return data_[index]; }

    PREFLIGHT_INLINE constexpr operator std::string_view() const noexcept { return {data_, size_}; }
    template <detail::standard_string String>
    operator String() const {
        return String(data_, size_);
    }

    template <std::convertible_to<std::string_view> Other>
    friend constexpr bool operator==(const text& left, const Other& right) noexcept {
        return left.view() == std::string_view(right);
    }
    friend constexpr bool operator==(const text& left, const text& right) noexcept {
        return left.view() == right.view();
    }
    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const text& value) {
        return out << std::basic_string_view<char, Traits>(value.data_, value.size_);
    }

private:
    /// `value` may be a part of this text.
    PREFLIGHT_OUTLINE constexpr void assign(std::string_view value) noexcept {
        const std::size_t size = value.size();
        const char* bytes = "";
        if (size != 0) {
            char* buffer = new char[detail::grown_capacity(0, size) + 1];
            copy(buffer, value.data(), size);
            buffer[size] = '\0';
            bytes = buffer;
        }
        if (capacity_ != 0) delete[] data_;
        data_ = bytes;
        size_ = capacity_ = static_cast<std::uint32_t>(size);
    }

    constexpr void forget() noexcept {
        data_ = "";
        size_ = capacity_ = 0;
    }

    static constexpr void copy(char* to, const char* from, std::size_t count) noexcept {
#if defined(__clang__)
        __builtin_memcpy(to, from, count); // one step of constant evaluation, where a loop takes several per byte
#else
        if (std::is_constant_evaluated()) {
            for (std::size_t i = 0; i < count; ++i) to[i] = from[i];
        } else {
            std::char_traits<char>::copy(to, from, count);
        }
#endif
    }

    const char* data_ = "";
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 0; // zero while the bytes are borrowed
};

/// Text that a constexpr variable can hold: it refers to its argument at compile time and copies it at run time.
class held_text {
public:
    constexpr held_text() noexcept = default;
    constexpr held_text(std::string_view value) noexcept : value_(hold(value)) {}
    constexpr held_text(const char* value) noexcept : held_text(std::string_view(value)) {}
    constexpr held_text(text value) noexcept : value_(std::move(value)) {}

    PREFLIGHT_INLINE constexpr operator std::string_view() const noexcept { return value_; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr std::string_view view() const noexcept { return value_; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr bool empty() const noexcept { return value_.empty(); }

private:
    // Not in the constructor's body, where GCC 12 refuses to change a member of a const aggregate.
    static constexpr text hold(std::string_view value) noexcept {
        if (std::is_constant_evaluated()) return text::borrow(value);
        return value;
    }

    text value_;
};

} // namespace preflight
