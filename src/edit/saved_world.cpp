#include "edit/saved_world.h"

#include "core/base64.h"
#include "core/error.h"
#include "edit/packed_strokes.h"
#include "edit/records.h"
#include "scenery/catalogue.h"

namespace aleph::edit {
namespace {

constexpr std::string_view kSignature = "ALEPH\x1a";

/// Takes all before the first stroke.
Setting readHead(RecordReader& file) {
  if (file.rest().size() > SavedWorld::kMostBytes)
    refuse("is larger than the limit of {} MiB", SavedWorld::kMostBytes >> 20);
  if (file.rest().empty()) refuse("is empty");
  if (!kSignature.starts_with(file.rest().substr(0, kSignature.size()))) refuse("is not a saved world");
  file.take(kSignature.size());
  for (const auto& [what, newest] : {std::pair("format", SavedWorld::kVersion), {"layout", Setting::kLayoutVersion}}) {
    const uint64_t version = file.number();
    if (version == 0) refuse("is damaged");
    if (std::cmp_greater(version, newest))
      refuse("has version {} of the {}, and this Aleph knows up to {}; use a newer one", version, what, newest);
  }
  auto land = file.record();
  if (!land || land->first != RecordKind::Land) refuse("is damaged");
  const auto variants = static_cast<int>(land->second.number(scenery::kMostVariants));
  if (variants == 0) refuse("is damaged");
  return {std::string(land->second.rest()), variants};
}

}  // namespace

/// Replays a journal. Undo and redo only count here, so no order of them is slow.
class SavedWorld::Reading {
 public:
  explicit Reading(SavedWorld& world) : world_(world) {}

  bool isOverLimit() const { return all_.size() > kMostStrokes || world_.files_.size() > kMostFiles; }

  void take(RecordKind kind, RecordReader body) {
    if (kind == RecordKind::Stroke) {
      const auto offset = static_cast<size_t>(body.rest().data() - world_.file_->data());
      const Stroke stroke = body.stroke();
      if (stroke.stamp.isImported && stroke.stamp.model >= world_.files_.size()) refuse("is damaged");
      if (world_.stepsToRedo() > 0) all_.truncate(world_.strokesDone());
      world_.extendSteps(stroke, all_.size());
      all_.add(stroke, offset);
    } else if (kind == RecordKind::Undo && world_.stepsToUndo() > 0) {
      --world_.stepsDone_;
    } else if (kind == RecordKind::Redo && world_.stepsToRedo() > 0) {
      ++world_.stepsDone_;
    } else if (kind == RecordKind::View) {
      world_.view_ = body.rest();
    } else if (kind == RecordKind::Model) {
      const std::string name(body.take(body.number()));
      world_.files_.push_back(std::make_shared<ImportedFile>(name, std::string(body.rest())));
    } else {
      refuse("is damaged");
    }
  }

  void finish() {
    Strokes& strokes = world_.strokes_ = Strokes(std::make_shared<PackedStrokes>(world_.file_, std::move(all_)));
    for (size_t index = strokes.size(); index-- > world_.strokesDone();) world_.undone_.push_back(strokes[index]);
    strokes.truncate(world_.strokesDone());
  }

 private:
  SavedWorld& world_;
  PackedStrokes::Index all_;
};

SavedWorld::SavedWorld(Setting setting) : setting_(std::move(setting)), newBytes_(kSignature) {
  writeNumber(newBytes_, kVersion);
  writeNumber(newBytes_, Setting::kLayoutVersion);
  std::string land;
  writeNumber(land, setting_.variants);
  writeRecord(newBytes_, RecordKind::Land, land + setting_.seed);
  newBytes_ += kEndMark;
}

SavedWorld SavedWorld::read(std::shared_ptr<const std::string> shared, std::string_view name) {
  const std::string_view bytes = *shared;
  RecordReader file(bytes);
  SavedWorld world({});
  world.file_ = std::move(shared);
  world.newBytes_.clear();
  try {
    world.setting_ = readHead(file);
  } catch (const InputError& error) {
    refuse("{} {}", name, error.what());
  }
  Reading reading(world);
  std::string fault;
  size_t left = file.rest().size();
  try {
    for (bool isEnded = false; (left > 0 || !isEnded) && !reading.isOverLimit(); left = file.rest().size()) {
      const auto record = file.record();
      isEnded = !record;
      if (record) reading.take(record->first, record->second);
    }
  } catch (const InputError& error) {
    fault = error.what();
  }
  if (reading.isOverLimit()) refuse("{} is past the limit of {} strokes or {} models", name, kMostStrokes, kMostFiles);
  reading.finish();
  world.readBytes_ = bytes.substr(0, bytes.size() - left);
  if (fault.empty()) return world;
  world.newBytes_ = kEndMark;
  world.loss_ = fmt::format("{} {} at byte {} of {}: {} strokes are whole, and all that came after them is lost", name,
                            fault, bytes.size() - left, bytes.size(), world.strokes_.size());
  return world;
}

std::string SavedWorld::bytes(size_t from) const {
  const size_t skipped = std::min(from, readBytes_.size());
  return std::string(readBytes_.substr(skipped)).append(newBytes_, from - skipped);
}

void SavedWorld::write(std::string_view records) {
  if (byteCount() + records.size() >= kMostBytes) refuse("a saved world holds at most {} MiB", kMostBytes >> 20);
  newBytes_.append(records) += kEndMark;
}

void SavedWorld::extendSteps(const Stroke& stroke, size_t index) {
  stepEnds_.resize(stepsDone_);
  if (stroke.continues && stepsDone_ > 0) stepEnds_.pop_back();
  stepEnds_.push_back(index + 1);
  stepsDone_ = stepEnds_.size();
}

void SavedWorld::add(std::vector<Stroke> strokes) {
  if (strokes.empty()) return;
  if (strokes_.size() + strokes.size() > kMostStrokes) refuse("a saved world holds at most {} strokes", kMostStrokes);
  std::string records;
  for (const Stroke& stroke : strokes) {
    stroke.check();
    writeStroke(records, stroke);
  }
  write(records);
  undone_.clear();
  for (size_t index = strokes_.size(); const Stroke& stroke : strokes) extendSteps(stroke, index++);
  changes_.append(strokes);
  strokes_.append(std::move(strokes));
}

uint16_t SavedWorld::add(ImportedFile file) {
  const auto known = std::ranges::find_if(files_, [&](const auto& other) { return other->bytes == file.bytes; });
  if (known != files_.end()) return static_cast<uint16_t>(known - files_.begin());
  if (files_.size() == kMostFiles) refuse("a saved world holds at most {} models", kMostFiles);
  std::string body, record;
  writeNumber(body, file.name.size());
  writeRecord(record, RecordKind::Model, body.append(file.name).append(file.bytes));
  write(record);
  files_.push_back(std::make_shared<ImportedFile>(std::move(file)));
  return static_cast<uint16_t>(files_.size() - 1);
}

bool SavedWorld::undo() {
  if (stepsToUndo() == 0) return false;
  std::string record;
  writeRecord(record, RecordKind::Undo);
  write(record);
  --stepsDone_;
  std::vector<Stroke> step;
  for (size_t index = strokes_.size(); index-- > strokesDone();) step.push_back(strokes_[index]);
  undone_.insert(undone_.end(), step.begin(), step.end());
  strokes_.truncate(strokesDone());
  changes_.append(std::move(step));
  return true;
}

bool SavedWorld::redo() {
  if (stepsToRedo() == 0) return false;
  std::string record;
  writeRecord(record, RecordKind::Redo);
  write(record);
  ++stepsDone_;
  std::vector<Stroke> step(undone_.rbegin(),
                           undone_.rbegin() + static_cast<ptrdiff_t>(strokesDone() - strokes_.size()));
  undone_.resize(undone_.size() - step.size());
  changes_.append(step);
  strokes_.append(std::move(step));
  return true;
}

void SavedWorld::setView(std::string view) {
  if (view == view_) return;
  std::string record;
  writeRecord(record, RecordKind::View, view);
  write(record);
  view_ = std::move(view);
}

std::optional<std::string> SavedWorld::toLink(size_t mostLetters) const {
  const size_t mostBytes = mostLetters / 4 * 3;
  if (strokes_.size() > mostBytes) return std::nullopt;
  SavedWorld brief(setting_);
  std::vector<Stroke> strokes;
  for (size_t index = 0; index < strokes_.size(); ++index) {
    Stamp& stamp = strokes.emplace_back(strokes_[index]).stamp;
    if (stamp.isImported && files_[stamp.model]->bytes.size() > mostBytes) return std::nullopt;
    if (stamp.isImported) stamp.model = brief.add(*files_[stamp.model]);
  }
  brief.add(std::move(strokes));
  if (brief.byteCount() > mostBytes) return std::nullopt;
  return toBase64(brief.bytes());
}

}  // namespace aleph::edit
