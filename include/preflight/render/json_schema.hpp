#pragma once

#include <preflight/render/saved.hpp>
#include <preflight/render/summary.hpp>

#include <nlohmann/json.hpp>

namespace preflight::detail {

using json_tree = nlohmann::ordered_json;

inline text json_lines(const json_tree& root) {
    return root.dump(2, ' ', false, json_tree::error_handler_t::replace) + '\n';
}

inline json_tree json_of(integer number) {
    return number.negative ? json_tree(number.bits()) : json_tree(number.magnitude);
}

inline json_tree json_of(const document_value& value) {
    using form = document_value::form;
    if (value.kind == form::null) return nullptr;
    if (value.kind == form::boolean) return value.spelling == "true";
    if (value.kind == form::integer) return json_of(integer_in(value));
    if (value.kind == form::real) return real_in(value);
    if (value.kind != form::array) return value.spelling;
    json_tree items = json_tree::array();
    for (const document_value& item : value.items) items.push_back(json_of(item));
    return items;
}

/// A pattern cannot compare amounts, so the range of a duration or a size is only described.
inline json_tree scalar_schema(const field_info& field) {
    const std::string_view word = type_word(field);
    json_tree node = json_tree::object();
    if (!field.choices.empty()) {
        for (pieces choice(field.choices, ' '); choice.next();) node["enum"].push_back(*choice);
    } else if (word == "duration") {
        node = {{"type", "string"}, {"pattern", R"(^(0|-?(([0-9]+\.?[0-9]*|\.[0-9]+) *[a-zµμ]+ *)+)$)"}};
    } else if (word == "size") {
        node = {
            {"type", {"string", "integer"}}, {"minimum", 0}, {"pattern", R"(^([0-9]+\.?[0-9]*|\.[0-9]+) *[A-Za-z]*$)"}};
    } else if (word == "integer" || word == "number") {
        node["type"] = word;
        if (field.is_level) node["type"] = {"integer", "boolean"};
        if (field.has_range || word == "integer") {
            node["minimum"] =
                json_of(saved_scalar(field, {.number = field.has_range ? field.lowest : field.type.lowest().bits()}));
            node["maximum"] =
                json_of(saved_scalar(field, {.number = field.has_range ? field.highest : field.type.highest().bits()}));
        }
    } else {
        node["type"] = word == "bool" ? "boolean" : "string";
    }
    return node;
}

inline json_tree field_schema(const store& values, std::size_t index) {
    const field_info& field = values.field(index);
    json_tree node = scalar_schema(scalar_field(field));
    if (field.type.shape == shape::list) node = {{"type", "array"}, {"items", node}};
    if (field.type.can_be_unset) node = {{"anyOf", json_tree::array({node, {{"type", "null"}}})}};
    text description = field.doc;
    if (const text limits = limits_phrase(field); !limits.empty())
        add_to_phrase(description, format("({})", {limits}), " ");
    node["description"] = description.view();
    if (field.is_secret)
        node["writeOnly"] = true;
    else if (!is_missing(values, index))
        node["default"] = json_of(saved_value(field, values[index]));
    return node;
}

/// No key is "required" here, since another layer may give it.
inline json_tree json_schema(const store& values, const about& program) {
    const json_tree table = {{"type", "object"}, {"additionalProperties", false}, {"properties", json_tree::object()}};
    json_tree root = {{"$schema", "https://json-schema.org/draft/2020-12/schema"}};
    if (!program.name.empty()) root["title"] = program.name;
    if (!program.summary.empty()) root["description"] = program.summary;
    root.update(table);
    root["properties"]["$schema"] = {{"type", "string"}};
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!values.has(i) || !values.field(i).is_in_files) continue;
        json_tree* place = &root;
        for (pieces key(values.field(i).name, '.'); key.next();) {
            if (place->is_null()) *place = table;
            place = &(*place)["properties"][std::string(*key)];
        }
        *place = field_schema(values, i);
    }
    return root;
}

} // namespace preflight::detail
