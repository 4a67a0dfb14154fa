#pragma once

#include <preflight/config/domain.hpp>

// A user's own type. Its value is kept as the text that `text_form` prints, and parsed again by `get`.
namespace preflight {
namespace detail {

class custom_codec final : public codec {
public:
    using normalizer = bool (*)(std::string_view input, text& printed);

    constexpr custom_codec(std::uint32_t id, const char* expected, normalizer normalize) noexcept
        : codec(given::custom, 0, expected), normalize_(normalize) {
        type_id = id;
    }

    constexpr bool parse(const field_info& /*field*/, std::string_view input, cell& out) const noexcept override {
        return normalize_(input, out.string);
    }
    [[nodiscard]] constexpr text show(const field_info& /*field*/, const cell& value) const noexcept override {
        return quoted(value.string.view());
    }
    [[nodiscard]] constexpr text describe(const field_info& /*field*/) const noexcept override { return noun; }
    /// Empty text, which a field without a default starts with, need not be a value.
    [[nodiscard]] constexpr bool allows(const field_info& field, const cell& value) const noexcept override {
        text printed;
        if (!field.choices.empty()) return is_one_of(value.string, field.choices);
        return !value.string.empty() || normalize_("", printed);
    }

private:
    normalizer normalize_;
};

template <class T>
constexpr bool try_text_form() {
    T value{};
    static_cast<void>(text_form<T>::parse(std::string_view(""), value));
    static_cast<void>(text_form<T>::print(value));
    return true;
}

template <class T>
concept constant_text_form = requires { typename std::bool_constant<try_text_form<T>()>; };

template <class T>
constexpr bool reprint(std::string_view input, text& printed) {
    T value{};
    if (!text_form<T>::parse(input, value)) return false;
    printed = text_form<T>::print(value);
    return true;
}

/// The compiler takes on trust what only the running program can parse.
template <class T>
constexpr bool normalize(std::string_view input, text& printed) {
    if (constant_text_form<T> || !std::is_constant_evaluated()) return reprint<T>(input, printed);
    printed = input;
    return true;
}

} // namespace detail

template <detail::has_text_form T>
struct value_traits<T> {
    static constexpr detail::custom_codec behaviour{detail::type_id<T>(), text_form<T>::expected, detail::normalize<T>};
    static constexpr value_type type = value_traits<text>::type.with(behaviour);

    static constexpr T read(const cell& stored) {
        T value{};
        static_cast<void>(text_form<T>::parse(stored.string.view(), value));
        return value;
    }
};

template <detail::has_text_form T>
struct constant_form<T> {
    using type = std::conditional_t<detail::constant_text_form<T>, T, text>;
};

} // namespace preflight
