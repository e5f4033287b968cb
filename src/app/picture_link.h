#pragma once

#include "app/destination.h"

// A PNG file's memory of the view that it shows, in iTXt chunks.
namespace aleph::app {

/// The signature and the header, after which other chunks may follow.
inline constexpr size_t kPngHeadBytes = 33;

/// To be put after the head.
std::string pngChunksOf(const Destination& place);

struct PictureLink {
  std::string link;
  std::string fileName;  ///< Of the file that it also takes, if any. It has no folder.
};

inline bool isPng(std::string_view bytes) { return bytes.starts_with("\x89PNG\r\n\x1a\n"); }

/// Throws InputError for a picture that has none, or one of a later version.
PictureLink linkIn(const OpenedFile& png);

}  // namespace aleph::app
