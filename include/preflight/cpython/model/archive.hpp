#pragma once

#include <preflight/cpython/model/machine_view.hpp>

namespace preflight::cpython::detail {

template <class T>
concept byte_source = requires(const T& source, std::size_t count) {
    { source.size() } -> std::same_as<std::size_t>;
    { source.read(count, count) } -> std::same_as<text>;
};

/// A little-endian number; bytes past the end count as zero.
PREFLIGHT_COLD constexpr std::size_t number_at(std::string_view bytes, std::size_t offset, std::size_t width) noexcept {
    std::size_t value = 0;
    for (std::size_t i = width; i-- > 0;)
        value = value * 256 + (offset + i < bytes.size() ? static_cast<unsigned char>(bytes[offset + i]) : 0U);
    return value;
}

/// Answers `question::archive_member` from a zip's directory. A damaged zip has no members, as zipimport sees it.
template <byte_source Source>
PREFLIGHT_COLD constexpr answer find_zip_member(const Source& zip, std::string_view member) noexcept {
    constexpr std::size_t end_record = 22;
    constexpr std::size_t longest_tail = end_record + 65535;
    constexpr std::size_t largest_directory = std::size_t{64} << 20U;
    const std::size_t size = zip.size();
    const std::size_t tail_start = size > longest_tail ? size - longest_tail : 0;
    const text tail = zip.read(tail_start, longest_tail);
    std::size_t end = tail.size() < end_record ? not_found : tail.size() - end_record;
    while (end != not_found && !starts_with(rest_from(tail, end), "PK\5\6")) --end;
    if (end == not_found) return {finding::failed};

    const std::size_t directory_size = number_at(tail, end + 12, 4);
    const std::size_t stated_offset = number_at(tail, end + 16, 4);
    const bool is_zip64 = end >= 20 && starts_with(rest_from(tail, end - 20), "PK\6\7");
    if (is_zip64 || directory_size > largest_directory) return {finding::unknown};
    if (directory_size > tail_start + end || stated_offset > tail_start + end - directory_size) return {};
    const std::size_t directory_start = tail_start + end - directory_size;
    const text directory = zip.read(directory_start, directory_size);

    for (std::string_view entry = directory; starts_with(entry, "PK\1\2");) {
        const std::size_t name_size = number_at(entry, 28, 2);
        if (same(first_part(rest_from(entry, 46), name_size), member)) {
            if (number_at(entry, 10, 2) != 0) return {finding::compressed};
            // Offsets count from the start of the zip, which may have been appended to another file.
            const std::size_t header = directory_start - stated_offset + number_at(entry, 42, 4);
            const text local = zip.read(header, 30);
            return {finding::found, zip.read(header + 30 + number_at(local, 26, 2) + number_at(local, 28, 2), 2)};
        }
        entry = rest_from(entry, 46 + name_size + number_at(entry, 30, 2) + number_at(entry, 32, 2));
    }
    return {};
}

} // namespace preflight::cpython::detail
