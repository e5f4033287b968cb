#pragma once

#include <string>

#include "core/image.h"

namespace aleph::cli {

/// With its alpha, if it has a use for one. `chunks` go after the head.
void savePng(const std::string& path, const Image& image, std::string_view chunks = "");

/// Throws InputError for the ending of a picture format that `savePicture` does not write.
void checkPictureFormat(const std::string& path);

struct Picture {
  Image image;
  std::vector<vec4> radiance;  ///< Of a photograph, for an OpenEXR file.
  std::string pngChunks;
};

/// As a JPEG or an OpenEXR file where the ending says so, and otherwise as a PNG. A JPEG lays what is clear over white.
void savePicture(const std::string& path, const Picture& picture);

/// `name` in the current folder, or "name-2.png" and so on where that is taken.
std::string unusedPath(const std::string& name);

}  // namespace aleph::cli
