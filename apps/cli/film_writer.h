#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "core/files.h"
#include "core/image.h"

namespace aleph::cli {

/// Encodes frames with the user's ffmpeg. The film is written whole or not at all.
class FilmWriter {
 public:
  static bool isFilm(const std::string& path);

  /// Throws if there is no ffmpeg.
  FilmWriter(std::string path, int framesASecond);
  ~FilmWriter();
  FilmWriter(const FilmWriter&) = delete;
  FilmWriter& operator=(const FilmWriter&) = delete;

  /// With the sound of its time. A film that is silent throughout gets no track for it.
  void add(const Image& frame, std::span<const vec2> sound);
  void keep();

 private:
  class Ffmpeg;

  void start(const Image& frame);
  std::string draft(std::string_view name) const { return (drafts_ / name).string(); }

  std::string path_;
  std::string ending_ = endingOf(path_);
  int framesASecond_;
  std::filesystem::path drafts_;
  std::unique_ptr<Ffmpeg> encoder_;
  std::optional<OutputFile> sound_;
  bool isSilent_ = true;
};

}  // namespace aleph::cli
