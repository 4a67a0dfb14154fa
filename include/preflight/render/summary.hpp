#pragma once

#include <preflight/config/required.hpp>
#include <preflight/config/types/lists.hpp>

// What help and references say of a field.
namespace preflight::detail {

/// The bindings of each field in turn: `for (i...) use(bindings.of(i));`
class bindings_by_field {
public:
    constexpr explicit bindings_by_field(const store& values) noexcept : all_(values.table().bindings) {}

    constexpr rows<binding> of(std::size_t field) noexcept {
        while (next_ < all_.count && all_[next_].field < field) ++next_;
        const std::size_t first = next_;
        while (next_ < all_.count && all_[next_].field == field) ++next_;
        return {all_.first + first, next_ - first};
    }

private:
    rows<binding> all_;
    std::size_t next_ = 0;
};

/// The type of a field or of its items, in one word.
constexpr std::string_view type_word(const field_info& field) noexcept {
    const value_type type = scalar_field(field).type;
    const given kind = type.has_codec ? type.codec->kind : given::other;
    if (kind == given::enumerator || (type.is_number() && !field.choices.empty())) return "name";
    if (kind == given::real) return "number";
    if (kind == given::duration) return "duration";
    if (kind == given::size) return "size";
    if (kind == given::custom) return "value";
    if (type.is_path) return "path";
    return type.shape == shape::boolean ? "bool" : (type.is_number() ? "integer" : "text");
}

/// What narrows a field's type: "1 to 65535", "one of a, b". Empty if nothing does.
constexpr text limits_phrase(const field_info& field) noexcept {
    const field_info scalar = scalar_field(field);
    if (!field.choices.empty() || same(type_word(field), "value")) return describe_domain(scalar);
    if (!field.has_range) return {};
    const text low = plain_value(scalar, {.number = field.lowest});
    if (scalar.type.number(field.highest) == scalar.type.highest()) return format("{} or more", {low});
    return format("{} to {}", {low, plain_value(scalar, {.number = field.highest})});
}

} // namespace preflight::detail
