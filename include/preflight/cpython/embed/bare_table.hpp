#pragma once

#include <preflight/cpython/model/field_id.hpp>
#include <preflight/cpython/model/schema.hpp>

#include <new>

// The table of fields for a host that parses nothing and checks no range: no sources, documentation or limits. It is
// stored packed, since at full width it would be a twelfth of such a host.
namespace preflight::cpython::detail {

void this_field_does_not_fit_a_packed_field();

class packed_field {
public:
    constexpr packed_field() noexcept = default;
    constexpr explicit packed_field(const field_info& field) noexcept
        : name_(field.name.data()), choices_(field.choices.data()), where_(field.where),
          name_size_(narrow(field.name.size())), choices_size_(narrow(field.choices.size())),
          sentinel_(narrow(field.sentinel)), default_(narrow(field.default_number)),
          companion_(narrow(field.companion)), bits_(field.type.bits), shape_(field.type.shape),
          can_be_unset_(field.type.can_be_unset), is_signed_(field.type.is_signed), is_path_(field.type.is_path),
          has_default_(field.has_default), has_sentinel_(field.has_sentinel) {
        if (field.type.has_codec || field.is_secret || !field.default_text.empty())
            this_field_does_not_fit_a_packed_field();
    }

    PREFLIGHT_INLINE constexpr void unpack(field_info& field) const noexcept {
        field.name = {name_, static_cast<std::size_t>(name_size_)};
        field.choices = {choices_, static_cast<std::size_t>(choices_size_)};
        field.where = where_;
        field.sentinel = sentinel_;
        field.default_number = default_;
        field.companion = companion_;
        field.type = {.shape = shape_,
                      .can_be_unset = can_be_unset_,
                      .is_signed = is_signed_,
                      .bits = bits_,
                      .is_path = is_path_};
        field.has_default = has_default_;
        field.has_sentinel = has_sentinel_;
    }

private:
    static constexpr std::int8_t narrow(integer number) noexcept {
        if (number.magnitude > INT8_MAX) this_field_does_not_fit_a_packed_field();
        return static_cast<std::int8_t>(number.bits());
    }

    const char* name_ = nullptr;
    const char* choices_ = nullptr;
    condition where_;
    std::int8_t name_size_ = 0;
    std::int8_t choices_size_ = 0;
    std::int8_t sentinel_ = 0;
    std::int8_t default_ = 0;
    std::int8_t companion_ = 0;
    std::uint8_t bits_ = 0;
    shape shape_ = shape::text;
    bool can_be_unset_ : 1 = false;
    bool is_signed_ : 1 = false;
    bool is_path_ : 1 = false;
    bool has_default_ : 1 = false;
    bool has_sentinel_ : 1 = false;
};

inline constexpr auto packed_fields = [] {
    fixed_list<packed_field, field_count> packed;
    for (std::size_t i = 0; i < field_count; ++i) packed.items[i] = packed_field(table_of<schema>.fields.first[i]);
    return packed;
}();

PREFLIGHT_COLD inline rows<field_info> unpack_fields() noexcept {
    // An array of field_info would be stored in the program with its defaults.
    alignas(field_info) static unsigned char storage[field_count * sizeof(field_info)];
    auto* unpacked = reinterpret_cast<field_info*>(storage);
    for (std::size_t i = 0; i < field_count; ++i) packed_fields.items[i].unpack(*new (unpacked + i) field_info);
    return {unpacked, field_count};
}

inline const schema_table& bare_table() noexcept {
    static const schema_table table{unpack_fields(), {}};
    return table;
}

} // namespace preflight::cpython::detail
