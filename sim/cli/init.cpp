#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/base/text.hpp"
#include "sim/cli/bundled.hpp"
#include "sim/cli/command.hpp"
#include "sim/cli/output.hpp"
#include "sim/cli/scenarios.hpp"
#include "sim/os/files.hpp"
#include "sim/os/output_file.hpp"
#include "sim/scenario/document.hpp"

namespace loadstone {
namespace {

struct StarterFiles {
    std::map<std::filesystem::path, std::string> files;  ///< By their paths in the user's folder
    std::string next_step;
};

std::string with_all_replaced(std::string text, std::string_view old, std::string_view replacement) {
    for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + replacement.size()))
        text.replace(at, old.size(), replacement);
    return text;
}

/// With what would end a Markdown link percent-encoded.
std::string as_link_target(const std::filesystem::path& path) {
    std::string target = path;
    for (const char special : std::string_view("% ()<>#?"))
        target = with_all_replaced(target, std::string(1, special), fmt::format("%{:02X}", static_cast<int>(special)));
    return target;
}

std::string bundled_text(const std::filesystem::path& path) { return read_file(path, {"loadstone init"}); }

StarterFiles starter_kit() {
    StarterFiles starter{{}, "In that folder, run: loadstone run scenario.json --out results"};
    for (const char* name : {"scenario.json", "platform.xml"})
        starter.files[name] = bundled_text(bundled_folder("scenarios/examples/starter") / name);
    return starter;
}

std::vector<std::string> lesson_names() {
    std::vector<std::string> names;
    for (const auto& file : list_files(bundled_folder("scenarios/lessons") / "*.json", {"loadstone init"}))
        names.push_back(file.stem());
    return names;
}

/// A lesson's own files go to the top, and those that it shares keep their folders, such as `platforms/`.
StarterFiles lesson_kit(const std::string& name) {
    if (const std::vector<std::string> names = lesson_names(); std::ranges::count(names, name) == 0) {
        const std::string near = nearest(name, names);
        throw InputError(
            {"loadstone init"},
            fmt::format("no lesson {}{}; the lessons are {}", in_quotes(name),
                        near.empty() ? "" : fmt::format(" (did you mean {}?)", in_quotes(near)), join(names, ", ")));
    }
    const std::filesystem::path lessons = bundled_folder("scenarios/lessons");
    const std::filesystem::path scenario = lessons / (name + ".json");
    const auto in_one_folder = [](const std::string& text) {
        std::string moved = with_all_replaced(text, "scripts/run ", "loadstone ");
        for (const std::string_view folder : {"scenarios/lessons/", "docs/lessons/", "../../"})
            moved = with_all_replaced(moved, folder, "");
        return with_all_replaced(moved, "](../", "](" + as_link_target(bundled_folder("docs/")));
    };
    StarterFiles starter{{}, fmt::format("In that folder, read {}.md and run its command.", name)};
    for (const auto& file : {scenario, bundled_folder("docs/lessons") / (name + ".md")})
        starter.files[file.filename()] = in_one_folder(bundled_text(file));
    const Scenario read = read_scenario(read_source(scenario), {});
    for (const InputFile& file : read.inputs().files()) {
        const std::string path = file.path.lexically_normal().lexically_relative(lessons);
        starter.files[with_all_replaced(path, "../../", "")] = bundled_text(file.path);
    }
    return starter;
}

/// All or nothing, and never over a file that the user has changed.
void unpack_kit(const StarterFiles& starter, const std::filesystem::path& folder) {
    if (folder.empty()) throw InputError({"loadstone init"}, "the folder's name is empty");
    Problems problems;
    std::vector<std::filesystem::path> missing;
    for (const auto& [name, text] : starter.files) {
        const std::filesystem::path path = folder / name;
        for (auto above = path.parent_path(); above.has_relative_path(); above = above.parent_path()) {
            if (std::filesystem::exists(above) && !std::filesystem::is_directory(above))
                throw InputError({above}, "this is a file, where a folder is needed; name another folder");
        }
        if (!std::filesystem::exists(std::filesystem::symlink_status(path))) {
            missing.push_back(name);
        } else if (!std::filesystem::is_regular_file(path) || read_file(path, {path}) != text) {
            problems.add({path},
                         "it is there already, and differs; nothing was copied. Move it, or name another folder");
        }
    }
    problems.throw_if_any();
    for (const std::filesystem::path& name : missing) {
        std::error_code failure;
        std::filesystem::create_directories((folder / name).parent_path(), failure);
        if (failure)
            throw std::system_error(failure,
                                    "cannot make the folder " + in_quotes((folder / name).parent_path().string()));
        replace_file(folder / name, starter.files.at(name));
    }
}

}  // namespace

Action init_command(CLI::App& command) {
    struct Flags {
        std::string folder;
        std::optional<std::string> lesson;
    };
    const auto flags = std::make_shared<Flags>();
    command.add_option("DIR", flags->folder, "It is made if need be; no file in it is replaced")
        ->required()
        ->type_name("");
    command.add_option("LESSON", flags->lesson, "A lesson's name, such as chunk-size; by default a starter scenario")
        ->type_name("");
    return [flags] {
        const StarterFiles starter = flags->lesson ? lesson_kit(*flags->lesson) : starter_kit();
        unpack_kit(starter, flags->folder);
        std::vector<std::string> names;
        names.reserve(starter.files.size());
        for (const auto& [name, text] : starter.files) names.push_back(name);
        print(fmt::format("{} now has {}.\n{}\n", printable(flags->folder), join(names, ", "), starter.next_step));
        if (!flags->lesson && std::ranges::count(lesson_names(), flags->folder) > 0)
            print(fmt::format("That is the starter. For the lesson, run: loadstone init {0} {0}\n", flags->folder));
        return exit_done;
    };
}

}  // namespace loadstone
