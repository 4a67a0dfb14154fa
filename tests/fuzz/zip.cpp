// Looking into a zip. The input is taken as a zip, and then as the lines from which a sound one is written.
#include "fuzz.hpp"

#include <preflight/cpython/model/archive.hpp>

#include <map>

namespace {

namespace cpy = preflight::cpython;
using cpy::finding;

struct zip_bytes {
    std::string_view bytes;

    [[nodiscard]] std::size_t size() const { return bytes.size(); }
    [[nodiscard]] pf::text read(std::size_t offset, std::size_t count) const {
        HOLDS(count <= bytes.size() + 65557); // a real file is read into a buffer of this size
        return pf::first_part(pf::rest_from(bytes, offset), count);
    }
};

cpy::answer look_up(std::string_view zip, std::string_view member) {
    return cpy::detail::find_zip_member(zip_bytes{zip}, member);
}

void check_any_bytes(std::string_view zip) {
    constexpr std::string_view member = "encodings/__init__.pyc";
    const cpy::answer reply = look_up(zip, member);
    HOLDS(reply.value.size() <= (reply.status == finding::found ? 2U : 0U));
    if (reply.status != finding::found && reply.status != finding::compressed) return;
    HOLDS(zip.find(member) != std::string_view::npos);
    const cpy::answer appended = look_up(pf::concat({"#!/bin/sh\n", zip}), member);
    HOLDS(appended.status == reply.status && appended.value == reply.value);
}

std::string number(std::size_t value, std::size_t width) {
    std::string bytes;
    for (; bytes.size() < width; value /= 256) bytes += static_cast<char>(value % 256);
    return bytes;
}

/// The first line comes before the zip, the second is its comment, and each other is "name=contents=extra field".
void check_written(const std::vector<std::string_view>& lines) {
    if (lines.size() < 2 || lines[1].find("PK\5\6") != std::string_view::npos) return;
    std::map<std::string, cpy::answer> members;
    std::string body;
    std::string directory;
    for (std::size_t i = 2; i < lines.size(); ++i) {
        const std::string name(pf::cut(lines[i], '=').before);
        const auto [contents, extra, is_compressed] = pf::cut(pf::cut(lines[i], '=').after, '=');
        if (contents.size() < 2 || members.contains(name)) continue;
        members[name] = {finding::found, contents.substr(0, 2)};
        if (is_compressed && extra.empty()) members[name] = {finding::compressed};
        const std::string shared = number(20, 4) + number(members[name].status == finding::found ? 0 : 8, 10) +
                                   number(contents.size(), 4) + number(contents.size(), 4) + number(name.size(), 2);
        // The extra field of one header is the comment of the other, so that their sizes differ.
        directory += pf::concat({"PK\1\2", number(20, 2), shared, number(0, 2), number(extra.size(), 10),
                                 number(body.size(), 4), name, extra});
        body += pf::concat({"PK\3\4", shared, number(extra.size(), 2), name, extra, contents});
    }
    const pf::text zip = pf::concat({lines[0], body, directory, "PK\5\6", number(0, 4), number(members.size(), 2),
                                     number(members.size(), 2), number(directory.size(), 4), number(body.size(), 4),
                                     number(lines[1].size(), 2), lines[1]});
    if (pf::contains(zip, "PK\6\7")) return; // may pass for the mark of zip64
    for (const auto& [name, expected] : members) {
        const cpy::answer reply = look_up(zip, name);
        HOLDS(reply.status == expected.status && reply.value == expected.value);
    }
    HOLDS(look_up(zip, "no=name").status == finding::missing);
}

} // namespace

void fuzz::zip(std::string_view input) {
    check_any_bytes(input);
    check_written(split(input, '\n'));
}
