#pragma once

#include "desktop/library/open_book.h"

namespace aleph::desktop {

/// Shows `state.library`: the open book, the search, the inspection, the bookmarks and the book under the pointer.
class LibraryPanels {
 public:
  /// Returns whether a panel covers the picture.
  bool show(const Json& state, const SendCommand& send);

 private:
  void showSheet(const Json& library, const SendCommand& send);
  void showSearch(const Json& search, const SendCommand& send);
  void showInspection(const Json& inspection, const SendCommand& send);
  void showBookmarks(const Json& bookmarks, const SendCommand& send);

  OpenBook book_;
  bool wasSearching_ = false;
  int fieldId_ = 0;
  std::string source_;
  std::string location_;
  std::string bookmarkName_;
};

}  // namespace aleph::desktop
