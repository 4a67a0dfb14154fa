#pragma once

#include <preflight/config/types/lists.hpp>
#include <preflight/core/real.hpp>
#include <preflight/read/loading.hpp>
#include <preflight/read/process.hpp>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

// A settings file, whatever its format: a flat list of keys with values, and how those meet a schema's fields.
namespace preflight {

/// A file past one of these is refused.
struct file_limits {
    static constexpr std::size_t size = std::size_t{8} << 20U;
    static constexpr std::size_t depth = 64;
    static constexpr std::size_t tables = 20'000;
    static constexpr std::size_t reported_problems = 100;
};

/// In a file, a path that starts with this is relative to the working directory instead of the file.
inline constexpr std::string_view working_directory = "<cwd>/";

namespace detail {

// The conversions of std::filesystem throw at text that is not well formed.
#if defined(_WIN32)
inline std::filesystem::path native_path(const text& utf8) { return static_cast<const wchar_t*>(wide(utf8)); }
inline std::string path_text(const std::filesystem::path& native) { return narrow(native.c_str()).c_str(); }
#else
inline std::filesystem::path native_path(const text& bytes) { return bytes.view(); }
inline std::string path_text(const std::filesystem::path& native) { return native.native(); }
#endif

/// `written` with the user's directory in place of a leading ~; nothing if it has none, or that is not known.
inline std::string from_home(const std::string& written) {
    constexpr char separator = static_cast<char>(std::filesystem::path::preferred_separator);
    if (written[0] != '~' || (written.size() > 1 && written[1] != '/' && written[1] != separator)) return {};
    list<text> storage;
    const variable_index variables = process_variables(storage);
    const lookup home = variables.variable(separator == '/' ? "HOME" : "USERPROFILE");
    return home.found ? std::string(home.value) + written.substr(1) : std::string();
}

} // namespace detail

struct document_value {
    enum class form : std::uint8_t { null, boolean, integer, real, string, array, empty_table, other };
    form kind = form::other;
    std::string spelling{};
    std::size_t line = 0;
    std::vector<document_value> items{};

    /// A whole number is spelled without an exponent, so that an integer field can read it.
    static document_value of(double number, std::size_t line) {
        return {form::real, std::string(print_real(number).view()), line};
    }
};

struct document {
    struct entry {
        std::string key; ///< with the names of its tables: "db.port"
        document_value value;
    };
    std::vector<entry> entries;
    text fault; ///< why the file could not be parsed
    std::size_t fault_line = 0;

    /// No field has a name this long, and a longer one would be copied for every key in its table.
    static std::string join(std::string_view table, std::string_view key) {
        return std::string(concat({table, table.empty() ? "" : ".", first_part(key, 1000)}).view()).substr(0, 1000);
    }
    /// Returns false, which stops a parser.
    bool refuse(std::size_t line, std::string_view why) {
        fault = why;
        fault_line = line;
        return false;
    }
    bool refuse_depth(std::size_t line) {
        return refuse(line, format("it is nested more than {} levels deep", {to_text(file_limits::depth)}));
    }
};

/// Sets fields from the entries of one document.
class document_reader {
public:
    /// `directory` is that of the file, or empty to leave paths as they are.
    document_reader(store& values, name_index fields, std::string_view file_name, std::filesystem::path directory,
                    list<problem>& problems)
        : values_(&values), fields_(fields), file_name_(file_name), directory_(std::move(directory)),
          problems_(&problems), seen_(values.size()) {}

    void read(document& parsed) {
        std::sort(parsed.entries.begin(), parsed.entries.end(),
                  [](const auto& left, const auto& right) { return left.value.line < right.value.line; });
        most_problems_ = problems_->size() + file_limits::reported_problems;
        for (const document::entry& each : parsed.entries) {
            if (problems_->size() >= most_problems_) {
                refuse("too-many-problems", "The rest was not read{}. Mend the problems above first.", each.value);
                detail::forget_all(*values_);
                return;
            }
            const std::size_t index = fields_.find(each.key);
            if (index == not_found)
                unknown(each);
            else if (!read_field(index, each.value))
                values_->forget(index);
        }
    }

private:
    using form = document_value::form;

    [[nodiscard]] text place(const document_value& value) const {
        return concat({file_name_, ":", to_text(value.line)});
    }

    /// The last `{}` of the pattern is the value's origin.
    template <class... Words>
    bool refuse(std::string_view rule, std::string_view pattern, const document_value& value, const Words&... words) {
        add_problem(*problems_, severity::error, rule, pattern,
                    {words..., origin_remark({source::file, place(value)})});
        return false;
    }

    void unknown(const document::entry& each) {
        const std::string_view last = rest_from(each.key, find_last(each.key, '.') + 1);
        const text as_table = concat({each.key, "."});
        suggestion nearest(each.key);
        text advice;
        for (const field_info& field : values_->table().fields) {
            if (starts_with(field.name, as_table)) {
                if (each.value.kind != form::empty_table && each.value.kind != form::null)
                    refuse("bad-value", "{} must be a table, with keys such as {}{}.", each.value, each.key,
                           field.name);
                return;
            }
            if (!field.is_in_files) continue;
            nearest.consider(field.name);
            if (advice.empty() && same(rest_from(field.name, find_last(field.name, '.') + 1), last))
                advice = format(" Did you mean {}, in another table?", {field.name});
        }
        if (nearest.is_close() || advice.empty()) advice = nearest.sentence();
        refuse("unknown-key", "There is no key {q}{}.", each.value, each.key);
        problems_->back().message += advice.empty() ? " Remove it." : advice.view();
    }

    bool read_field(std::size_t index, const document_value& value) {
        const field_info& field = values_->field(index);
        if (!field.is_in_files)
            return refuse("unknown-key", "{} cannot be set in a file{}. Remove it.", value, field.name);
        if (seen_[index]) return refuse("duplicate-key", "{} is given twice{}. Remove one.", value, field.name);
        seen_[index] = true;
        if (field.type.can_be_unset && (value.kind == form::null || value.kind == form::empty_table)) {
            store_unset(field, (*values_)[index]);
            (*values_)[index].is_replaced = true;
            values_->mark(index, source::file, place(value));
            return true;
        }
        if (field.type.shape == shape::list) start_list(*values_, index, source::file, place(value));
        bool is_valid = true;
        if (field.type.shape == shape::list && value.kind == form::array) {
            for (const document_value& item : value.items)
                is_valid = problems_->size() < most_problems_ && read_scalar(index, item) && is_valid;
        } else {
            is_valid = read_scalar(index, value);
        }
        (*values_)[index].from.detail = place(value);
        return is_valid;
    }

    bool read_scalar(std::size_t index, const document_value& value) {
        const field_info field = scalar_field(values_->field(index));
        const bool is_text = value.kind == form::string;
        const bool is_scalar =
            is_text || value.kind == form::boolean || value.kind == form::integer || value.kind == form::real;
        if (!is_scalar) {
            const char* found =
                value.kind == form::null ? "null" : (value.kind == form::array ? "a list" : "a table or a date");
            return refuse("bad-value", "{} must be {}, but is {}{}.", value, field.name, describe_domain(field), found);
        }
        // The parser has read 1.10 as 1.1, and 0x10 as 16.
        if (!is_text && !field.type.is_number())
            return refuse("bad-value", "{} must be text{}. Put the value in quotes.", value, field.name);
        const std::string input = field.type.is_path ? located(value.spelling) : value.spelling;
        const text label = place(value);
        const binding bound{.name = label, .field = static_cast<std::uint32_t>(index), .how = combine::append};
        const bool is_valid = read_source(*values_, bound, {{}, input, true}, source::file, *problems_);
        (*values_)[index].from.detail = text(); // it referred to `label`
        return is_valid;
    }

    /// A path that starts with a placeholder, such as CPython's <exe_dir>, is not the file's to resolve.
    [[nodiscard]] std::string located(const std::string& written) const {
        if (starts_with(written, working_directory)) return written.substr(working_directory.size());
        if (std::string whole = detail::from_home(written); !whole.empty()) return whole;
        if (directory_.empty() || written.empty() || written[0] == '<' || contains(written, '\0')) return written;
        const std::string_view relative = rest_from(written, starts_with(written, "./") ? 2 : 0);
        return detail::path_text(directory_ / detail::native_path(relative));
    }

    store* values_;
    name_index fields_;
    std::string_view file_name_;
    std::filesystem::path directory_;
    list<problem>* problems_;
    std::vector<bool> seen_;
    std::size_t most_problems_ = 0;
};

} // namespace preflight
