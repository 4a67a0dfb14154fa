#pragma once

#include <preflight/config/config.hpp>
#include <preflight/config/types/standard.hpp>
#include <preflight/read/document.hpp>

#include <cerrno>
#include <memory>
#include <system_error>

// The layer that reads a settings file. <preflight/toml.hpp> and <preflight/json.hpp> supply its formats.
namespace preflight {

/// In place of a path: the file is the one that this field names, such as the field behind --config.
template <name Field>
struct named_by_t {};
template <name Field>
inline constexpr named_by_t<Field> named_by{};

template <class T>
concept file_format = requires(std::string_view content, bool hides_values) {
    { T::parse(content, hides_values) } -> std::same_as<document>;
    T::title;
};

template <file_format Format, name Field = "">
struct file_layer {
    text path{};
    text content{};
    bool has_content = false; ///< `path` is only a label
    bool is_optional = false;

    /// A file that does not exist sets nothing. One that cannot be read is still an error.
    [[nodiscard]] file_layer if_exists() const {
        file_layer next = *this;
        next.is_optional = true;
        return next;
    }
};

namespace detail {

/// Reads no more than it takes to see that the file is too large. Returns errno. A pipe can make either step wait, and
/// so be interrupted by a signal.
inline int read_bytes(const text& file_name, text& content) {
    std::FILE* file = open_for_reading(file_name);
    while (file == nullptr && errno == EINTR) file = open_for_reading(file_name);
    if (file == nullptr) return errno;
    char block[16384];
    int error = 0;
    while (error == 0 && std::feof(file) == 0 && content.size() <= file_limits::size) {
        const std::size_t count = std::fread(block, 1, sizeof block, file);
        if (std::ferror(file) != 0) {
            if (errno != EINTR) error = errno;
            std::clearerr(file);
        }
        content += {block, count};
    }
    std::fclose(file);
    return error;
}

/// Where a file's relative paths count from. A pipe or a descriptor, such as /dev/stdin, is in no such directory.
inline std::filesystem::path directory_of(const text& file_name) {
    std::error_code ignored;
    const std::filesystem::path file = std::filesystem::absolute(native_path(file_name), ignored);
    if (!std::filesystem::is_regular_file(file, ignored)) return {};
    const std::string place = path_text(file.lexically_normal().parent_path());
    if (is_one_of(place, "/dev /dev/fd") || (starts_with(place, "/proc/") && ends_with(place, "/fd"))) return {};
    return file.parent_path();
}

template <class Format>
document parse_document(std::string_view content, bool hides_values) {
    document refused;
    if (content.size() > file_limits::size)
        refused.refuse(0, format("it is larger than the limit of {} MiB", {to_text(file_limits::size >> 20U)}));
    else if (starts_with(content, "\xFF\xFE") || starts_with(content, "\xFE\xFF") ||
             contains(first_part(content, 2), '\0'))
        refused.refuse(0, "it is in UTF-16. Save it as UTF-8");
    else if (contains(content, '\r') && !contains(content, '\n'))
        refused.refuse(0, "its lines end in CR alone. Save it with LF or CRLF line ends");
    else if (trim(rest_from(content, starts_with(content, "\xEF\xBB\xBF") ? 3 : 0)).size() != 0)
        return Format::parse(content, hides_values);
    return refused;
}

/// `named_at` says who named the file.
template <class Format>
bool read_file(file_layer<Format> file, const origin& named_at, store& values, name_index fields,
               list<problem>& problems) {
    std::filesystem::path directory;
    if (!file.has_content) {
        const int error = read_bytes(file.path, file.content);
        if (file.is_optional && (error == ENOENT || error == ENOTDIR)) return true;
        if (error != 0) {
            add_problem(problems, severity::error, "unreadable-file",
                        "The file {q}{} cannot be read: {}. Check the path.",
                        {file.path, origin_remark(named_at), std::generic_category().message(error)});
            return false;
        }
        directory = directory_of(file.path);
    }
    document parsed = parse_document<Format>(file.content, values.table().has_secrets());
    if (parsed.fault.empty()) {
        document_reader(values, fields, file.path, directory, problems).read(parsed);
        return true;
    }
    text place = printable(file.path);
    if (parsed.fault_line != 0) place += concat({":", to_text(parsed.fault_line)});
    add_problem(problems, severity::error, "bad-file", "{} cannot be read as {}: {}.",
                {place, Format::title, printable(first_part(parsed.fault, 400))});
    return false;
}

template <const auto& Schema, name Field>
struct unfit_to_name_a_file {
    static constexpr text words() noexcept {
        constexpr std::size_t position = position_of<schema_type<Schema>, Field>;
        if (position == not_found) return {};
        const field_info& field = Schema.fields.items[position];
        if (!field.is_in_files && !scalar_field(field).type.is_number()) return {};
        return format("{} names a file, so it must be a path or a list of paths, declared with not_in_files().",
                      {field.name});
    }
};

} // namespace detail

template <class Format, name Field>
struct layer_traits<file_layer<Format, Field>> {
    static constexpr bool has_effects = true;
    static constexpr bool needs_preview = !Field.view().empty();

    static constexpr void forget(store& values) noexcept {
        for (std::size_t i = 0; i < values.size(); ++i)
            if (values.field(i).is_in_files) values.forget(i);
    }

    template <const auto& Schema>
    static void read(const file_layer<Format, Field>& file, config<Schema>& values, loading& state) {
        const auto read_one = [&](file_layer<Format> each, const origin& named_at) {
            if (!detail::read_file(std::move(each), named_at, values.values(), Schema.index.buckets.index(),
                                   state.outcome.problems))
                forget(values.values());
        };
        if constexpr (needs_preview) {
            static_assert(no_mistake<detail::unfit_to_name_a_file<Schema, Field>>);
            const cell& named = (*state.preview)[position_of<schema_type<Schema>, Field>];
            // A default names a place to look; a file that somebody asked for must be there.
            const bool is_optional = file.is_optional || !named.from.is_chosen();
            if (!named.string.empty()) read_one({.path = named.string, .is_optional = is_optional}, named.from);
            for (const text& each : named.items) read_one({.path = each, .is_optional = is_optional}, named.from);
        } else {
            read_one(file, {source::code});
        }
    }
};

/// Makes the layers of one format: see `toml_file`.
template <file_format Format>
struct file_maker {
    template <class Path>
        requires detail::text_like<Path> || detail::path_like<Path>
    [[nodiscard]] file_layer<Format> operator()(const Path& file_name) const {
        if constexpr (std::is_pointer_v<Path>)
            if (file_name == nullptr) return {.has_content = true};
        return {.path = detail::owned_text(file_name)};
    }
    template <name Field>
    [[nodiscard]] file_layer<Format, Field> operator()(named_by_t<Field> /*field*/) const {
        return {};
    }
};

} // namespace preflight
