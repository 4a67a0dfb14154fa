#pragma once

#include <preflight/read/document.hpp>

#include <nlohmann/json.hpp>

namespace preflight::detail {

/// Turns the events of nlohmann's parser into a document. Unlike its tree, they keep lines and repeated keys.
class json_events {
public:
    static document parse(std::string_view content) {
        json_events events;
        const cursor first{content.data(), &events.lines_};
        const cursor last{content.data() + content.size(), &events.lines_};
        nlohmann::json::sax_parse(first, last, &events, nlohmann::json::input_format_t::json, true, true);
        // The parser takes a NUL for the end of the file.
        if (events.parsed_.fault.empty() && contains(content, '\0'))
            events.parsed_.refuse(events.lines_.line, "it has a NUL byte");
        return std::move(events.parsed_);
    }

    bool null() { return add({form::null}); }
    bool boolean(bool value) { return add({form::boolean, value ? "true" : "false"}); }
    bool number_integer(std::int64_t value) { return add({form::integer, std::to_string(value)}); }
    bool number_unsigned(std::uint64_t value) { return add({form::integer, std::to_string(value)}); }
    bool number_float(double value, const std::string& /*spelling*/) { return add(document_value::of(value, 0)); }
    bool string(std::string& value) { return add({form::string, std::move(value)}); }
    bool binary(nlohmann::json::binary_t& /*value*/) { return add({}); }

    bool start_object(std::size_t /*size*/) {
        if (in_array_ != 0) return add({}) && enter(in_array_);
        if (!tables_.empty() && !add({form::empty_table})) return false;
        tables_.push_back(key_);
        is_empty_ = tables_.size() > 1;
        return tables_.size() <= file_limits::depth || parsed_.refuse_depth(lines_.line);
    }
    bool key(std::string& written) {
        if (in_array_ != 0) return true;
        if (exchanged(is_empty_, false)) parsed_.entries.pop_back();
        key_ = document::join(tables_.back(), written);
        key_line_ = lines_.line;
        return true;
    }
    bool end_object() {
        if (in_array_ != 0) return end_array();
        tables_.pop_back();
        is_empty_ = false;
        return true;
    }
    bool start_array(std::size_t /*size*/) { return add({form::array}) && enter(in_array_); }
    bool end_array() {
        --in_array_;
        return true;
    }

    /// The message goes without the excerpt, which may be a part of a secret.
    bool parse_error(std::size_t /*position*/, const std::string& excerpt, const nlohmann::json::exception& error) {
        std::string why = error.what();
        for (const std::string& shown : {"; last read: '" + excerpt + "'", " '" + excerpt + "'"})
            if (const std::size_t at = why.find(shown);
                at != std::string::npos && !contains(first_part(why, at), "unexpected"))
                why.erase(at, shown.size());
        const std::size_t dash = why.find(" - ");
        why.erase(0, dash != std::string::npos ? dash + 3 : why.find("] ") + 2);
        if (contains(why, "UTF-8")) why += ". Save the file as UTF-8";
        if (contains(why, "backslash")) why += ". Write each backslash of a Windows path twice";
        if (starts_with(why, "unexpected '}'") || starts_with(why, "unexpected ']'"))
            why += ". JSON allows no comma at the end";
        return parsed_.refuse(lines_.line, why);
    }

private:
    using form = document_value::form;

    /// The parser reads one character past a number, so a line end counts only once the next character is read.
    struct line_count {
        std::size_t line = 1;
        bool at_line_end = false;
    };
    struct cursor {
        using iterator_category = std::input_iterator_tag;
        using value_type = char;
        using difference_type = std::ptrdiff_t;
        using pointer = const char*;
        using reference = const char&;
        const char* at;
        line_count* lines;

        const char& operator*() const { return *at; }
        cursor& operator++() {
            if (exchanged(lines->at_line_end, *at++ == '\n')) ++lines->line;
            return *this;
        }
        bool operator==(const cursor& other) const { return at == other.at; }
    };

    bool enter(std::size_t& depth) {
        return tables_.size() + ++depth <= file_limits::depth || parsed_.refuse_depth(lines_.line);
    }

    bool add(document_value value) {
        if (tables_.empty()) return parsed_.refuse(lines_.line, "it must be one object, in braces");
        value.line = in_array_ == 0 ? key_line_ : lines_.line;
        if (in_array_ == 1)
            parsed_.entries.back().value.items.push_back(std::move(value));
        else if (in_array_ == 0 && (key_ != "$schema" || value.kind != form::string)) // that one is for editors
            parsed_.entries.push_back({key_, std::move(value)});
        return true;
    }

    document parsed_;
    line_count lines_;
    std::vector<std::string> tables_;
    std::string key_;
    std::size_t key_line_ = 0;
    std::size_t in_array_ = 0; ///< how deep, objects within it included
    bool is_empty_ = false;    ///< the last entry is an object that has had no key yet
};

} // namespace preflight::detail
