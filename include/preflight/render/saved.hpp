#pragma once

#include <preflight/read/file.hpp>

// What a saved configuration holds, whatever its format.
namespace preflight::detail {

inline bool is_utf8(std::string_view bytes) {
    for (code_point next; !bytes.empty(); bytes.remove_prefix(next.length)) {
        next = first_code_point(bytes);
        if (next.length == 0) return false;
    }
    return true;
}

inline document_value saved_scalar(const field_info& field, const cell& value) {
    using form = document_value::form;
    document_value saved{form::string, std::string(plain_value(field, value).view())};
    integer number;
    if (field.type.is_path && !saved.spelling.empty() && native_path(saved.spelling).is_relative() &&
        (saved.spelling[0] != '<' || starts_with(saved.spelling, working_directory)))
        saved.spelling.insert(0, working_directory);
    else if (field.type.is_real)
        saved.kind = form::real;
    else if (field.type.shape == shape::boolean)
        saved.kind = form::boolean;
    else if (field.type.is_number() && !field.type.has_codec && parse_integer(saved.spelling, number))
        saved.kind = form::integer;
    return saved;
}

inline document_value saved_value(const field_info& field, const cell& value) {
    if (value.is_unset) return {document_value::form::null};
    if (field.type.shape != shape::list) return saved_scalar(field, value);
    document_value saved{document_value::form::array};
    const field_info scalar = scalar_field(field);
    for (const text& item : value.items) saved.items.push_back(saved_scalar(scalar, item_value(scalar, item)));
    return saved;
}

/// The values that somebody chose or a pass computed. Defaults stay out, so that they can change with the program.
inline result<document> saved_document(const store& values) {
    document saved;
    failure refused;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const field_info& field = values.field(i);
        const cell& value = values[i];
        if (value.from.kind < source::computed || field.is_secret || !field.is_in_files || !values.has(i)) continue;
        if (is_utf8(value.string) && std::all_of(value.items.begin(), value.items.end(), is_utf8))
            saved.entries.push_back({std::string(field.name), saved_value(field, value)});
        else
            add_problem(refused.problems, severity::error, "not-utf8",
                        "{} cannot be saved: a settings file holds only UTF-8.", {values.show(i)});
    }
    if (!refused.problems.empty()) return refused;
    return saved;
}

inline integer integer_in(const document_value& value) {
    integer number;
    parse_integer(value.spelling, number);
    return number;
}

inline double real_in(const document_value& value) {
    double number = 0;
    parse_real(value.spelling, number);
    return number;
}

} // namespace preflight::detail
