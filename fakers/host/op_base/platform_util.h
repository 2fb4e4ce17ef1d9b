// Ops::Base's short ways from a tiling or parse context to the chip's figures.
#pragma once

#include "fakers/host/context/tiling_context.h"
#include "fakers/host/context/tiling_parse_context.h"
#include "fakers/host/platform/platform_ascendc.h"

namespace tilecheck {

enum class ChipFigure { kVectorCores, kCubeCores, kUbBytes, kLibraryWorkspace };

/// Logs an error and returns 0 if there is no platform.
uint32_t ReadFigure(fe::PlatFormInfos* platform, ChipFigure figure);

template <class Context>
uint32_t FigureOf(const Context* context, ChipFigure figure) {
  return ReadFigure(context != nullptr ? context->GetPlatformInfo() : nullptr, figure);
}

}  // namespace tilecheck

namespace Ops::Base {

// clang-format off
template <class T> uint32_t GetAivCoreNum(const T* context) { return FigureOf(context, tilecheck::ChipFigure::kVectorCores); }
template <class T> uint32_t GetAicCoreNum(const T* context) { return FigureOf(context, tilecheck::ChipFigure::kCubeCores); }
template <class T> uint32_t GetUbSize(const T* context) { return FigureOf(context, tilecheck::ChipFigure::kUbBytes); }
template <class T> uint32_t GetWorkspaceSize(const T* context) {
  return FigureOf(context, tilecheck::ChipFigure::kLibraryWorkspace);
}

// These are constants in CANN too, whatever the chip.
template <class T> uint32_t GetUbBlockSize(const T*) { return 32; }
template <class T> uint32_t GetVRegSize(const T*) { return 256; }
template <class T> uint32_t GetCacheLineSize(const T*) { return 256; }
template <class T> uint32_t GetSectorCacheLineSize(const T*) { return 128; }
template <class T> uint32_t GetNddmaDcacheSize(const T*) { return 8192; }
template <class T> uint32_t GetSimtMaxThreadNum(const T*) { return 2048; }
template <class T> uint32_t GetSimtMaxDCacheSize(const T*) { return 131072; }
// clang-format on

}  // namespace Ops::Base
