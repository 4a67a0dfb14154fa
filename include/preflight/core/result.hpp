#pragma once

#include <preflight/core/problem.hpp>

#include <cstdio>

namespace preflight {

/// Why something did not happen. A request such as --help is one too: it has `output` and exit code 0.
struct failure {
    list<problem> problems{};
    int exit_code = 1;
    bool is_exit = false; ///< the command line asked for an exit, or was wrongly used
    text stage{};         ///< the start-up stage that failed, if one did
    text output{};        ///< help or a version, for standard output

    [[nodiscard]] constexpr bool has(std::string_view rule) const noexcept { return has_problem(problems, rule); }
    [[nodiscard]] constexpr text message() const noexcept { return concat({output, describe(problems)}); }

    /// Prints the output and the problems, and returns the exit status.
    PREFLIGHT_COLD int report() const noexcept { // NOLINT(modernize-use-nodiscard): printing is reason enough
        const text lines = describe(problems);
        std::fwrite(output.data(), 1, output.size(), stdout);
        std::fwrite(lines.data(), 1, lines.size(), stderr);
        return exit_code;
    }
};

/// A failure of one problem, as a stage returns it: `return pf::fail("The database is locked.");`
PREFLIGHT_COLD constexpr failure fail(std::string_view message, std::string_view rule = "failed") noexcept {
    failure result;
    add_problem(result.problems, severity::error, rule, "{}", {message});
    return result;
}

/// A value or a failure. Test it before using `*` or `->`.
template <class T = void>
class result;

template <>
class [[nodiscard]] result<void> {
public:
    constexpr result() noexcept = default;
    PREFLIGHT_COLD constexpr result(failure&& error) noexcept : error_(new failure(std::move(error))) {}
    constexpr result(const failure& error) noexcept : result(failure(error)) {}
    constexpr result(const result& other) noexcept : error_(other ? nullptr : new failure(*other.error_)) {}
    constexpr result(result&& other) noexcept : error_(exchanged(other.error_, nullptr)) {}
    constexpr result& operator=(result other) noexcept {
        std::swap(error_, other.error_);
        return *this;
    }
    constexpr ~result() {
        if (error_ != nullptr) discard();
    }

    PREFLIGHT_INLINE constexpr explicit operator bool() const noexcept { return error_ == nullptr; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr bool has_value() const noexcept { return error_ == nullptr; }
    [[nodiscard]] constexpr const failure& error() const noexcept { return *error_; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr failure& error() noexcept { return *error_; }

private:
    PREFLIGHT_COLD constexpr void discard() noexcept { delete error_; }

    failure* error_ = nullptr;
};

// The value is on the heap because a union cannot change its member in constant evaluation without <memory>.
template <class T>
class [[nodiscard]] result {
public:
    constexpr result(T&& value) noexcept : value_(new T(std::move(value))) {}
    constexpr result(failure&& error) noexcept : status_(std::move(error)) {}
    constexpr result(const failure& error) noexcept : status_(error) {}
    constexpr result(const result& other)
        requires std::is_copy_constructible_v<T>
        : value_(other ? new T(*other) : nullptr), status_(other.status_) {}
    constexpr result(result&& other) noexcept
        : value_(exchanged(other.value_, nullptr)), status_(std::move(other.status_)) {}
    constexpr result& operator=(result other) noexcept {
        std::swap(value_, other.value_);
        std::swap(status_, other.status_);
        return *this;
    }
    constexpr ~result() { delete value_; }

    PREFLIGHT_INLINE constexpr explicit operator bool() const noexcept { return value_ != nullptr; }
    [[nodiscard]] PREFLIGHT_INLINE constexpr bool has_value() const noexcept { return value_ != nullptr; }
    constexpr T& operator*() & noexcept { return *value_; }
    constexpr const T& operator*() const& noexcept { return *value_; }
    constexpr T operator*() && noexcept { return std::move(*value_); }
    constexpr T* operator->() noexcept { return value_; }
    constexpr const T* operator->() const noexcept { return value_; }
    [[nodiscard]] constexpr const failure& error() const noexcept { return status_.error(); }
    [[nodiscard]] constexpr failure& error() noexcept { return status_.error(); }

private:
    T* value_ = nullptr;
    result<> status_;
};

} // namespace preflight
