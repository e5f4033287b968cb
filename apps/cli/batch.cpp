#include "cli/batch.h"

#include <fmt/ranges.h>

#include <filesystem>
#include <set>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "voxel/model_file.h"

namespace aleph::cli {
namespace {

namespace fs = std::filesystem;

bool isFolder(const fs::path& path) {
  std::error_code ignored;  // A link may be too long for a path.
  return fs::is_directory(path, ignored);
}

std::set<std::string> modelFilesIn(const std::string& folder) {
  std::set<std::string> paths;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (voxel::ModelFile::isNamedSo(entry.path().filename().string())) paths.insert(entry.path().string());
  }
  if (paths.empty())
    refuse("the folder {} holds no file that ends in one of {}", excerpt(folder), voxel::ModelFile::kEndings);
  return paths;
}

/// One that is neither an input nor another's output.
std::string claimOutput(const fs::path& folder, const fs::path& input, std::string_view ending,
                        std::set<fs::path>& taken) {
  for (int number = 1;; ++number) {
    const fs::path path =
        folder / fmt::format("{}{}{}", input.stem().string(), number > 1 ? fmt::format("-{}", number) : "", ending);
    if (taken.insert(fs::weakly_canonical(path)).second) return path.string();
  }
}

}  // namespace

void forEachInput(std::string_view inputs, const std::string& output, std::string_view ending,
                  const std::function<void(const std::string&, const std::string&)>& work) {
  const std::vector<std::string_view> given = split(inputs, '\0');
  const bool namesFolder = output.ends_with('/') || isFolder(output);
  if (given.size() == 1 && !namesFolder) return work(std::string(inputs), output);
  if (!namesFolder && (output == "-" || !endingOf(output).empty()))
    refuse("{} inputs need a folder, and {} names a file; end a folder's name with /", given.size(), excerpt(output));

  std::vector<std::string> paths;
  for (const std::string_view input : given) {
    isFolder(input) ? void(std::ranges::copy(modelFilesIn(std::string(input)), std::back_inserter(paths)))
                    : void(paths.emplace_back(input));
  }
  std::error_code error;
  if (fs::create_directories(output, error); error)
    refuse("cannot make the folder {}: {}", excerpt(output), error.message());
  std::set<fs::path> taken;
  for (const std::string& path : paths) taken.insert(fs::weakly_canonical(path, error));
  std::vector<std::string> failed;
  for (const std::string& path : paths) {
    try {
      work(path, claimOutput(output, path, ending, taken));
    } catch (const DiskError&) {
      throw;
    } catch (const InputError& refusal) {
      warn(refusal.what());
      failed.push_back(excerpt(path));
    }
  }
  const std::string summary =
      fmt::format("saved {} of {} in {}", paths.size() - failed.size(), paths.size(), excerpt(output));
  if (!failed.empty()) refuse("{}; not {}", summary, fmt::join(failed, ", "));
  warn(summary);
}

}  // namespace aleph::cli
