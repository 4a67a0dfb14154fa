#pragma once

#include <preflight/core/text.hpp>

namespace preflight {

struct unset_t {};

/// The value of a field that nobody has decided yet.
inline constexpr unset_t unset{};

/// The value of a field that may be unset. It does not convert to bool, so "unset" is never taken for true or false.
template <class T>
class maybe {
public:
    using value_type = T;

    constexpr maybe() noexcept = default;
    constexpr maybe(unset_t /*unset*/) noexcept {}
    constexpr maybe(T value) noexcept : value_(std::move(value)), has_value_(true) {}

    [[nodiscard]] constexpr bool has_value() const noexcept { return has_value_; }
    /// The value; zero or empty while it is unset.
    constexpr const T& operator*() const noexcept { return value_; }
    constexpr const T* operator->() const noexcept { return &value_; }
    [[nodiscard]] constexpr T value_or(T fallback) const noexcept {
        if (has_value_) return value_;
        return fallback;
    }

    constexpr bool operator==(const maybe&) const = default;
    constexpr bool operator==(unset_t /*unset*/) const noexcept { return !has_value_; }
    template <class Other>
        requires(!std::same_as<Other, maybe>) && std::is_constructible_v<T, const Other&>
    constexpr bool operator==(const Other& other) const noexcept {
        return has_value_ && value_ == other;
    }

    template <class Traits>
    friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const maybe& value) {
        return value.has_value_ ? out << value.value_ : out << "unset";
    }

private:
    T value_{};
    bool has_value_ = false;
};

} // namespace preflight
