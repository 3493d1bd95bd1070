/* The passes of a frame. Those with values and buffers of their own plan them. */
#ifndef DIORAMA_VULKAN_PASSES_PASSES_H
#define DIORAMA_VULKAN_PASSES_PASSES_H

#include "vulkan/frame/dispatch.h"

void plan_pose(frame *f);
void pass_pose(frame *f);

void plan_particles(frame *f);
void pass_particles(frame *f);

void pass_select_lod(frame *f);
void pass_cull(frame *f, uint phase);
void pass_raster(frame *f, uint phase);
void pass_raster_large(frame *f, uint phase);
void pass_settle_points(frame *f);

void plan_sections(frame *f);
void pass_caps(frame *f);

dio_rgb drawing_paper(const dio_view_desc *desc); /* for DIO_MODE_DRAWING */
void plan_edges(frame *f);
void pass_edges(frame *f);

void plan_scalars(frame *f);

void plan_hiz(frame *f);
void pass_hiz(frame *f);

void plan_bins(frame *f);
void plan_item_bins(frame *f, bool may_list_tiles);
void plan_blended_ranges(frame *f); /* for the passes that must cover what is blended */
void pass_bin_items(frame *f);

void plan_lights(frame *f);
void pass_cull_lights(frame *f);

void plan_decals(frame *f);
void pass_cull_decals(frame *f);

void plan_shadows(frame *f);

/* For a lone view. */
void plan_shadow_pages(frame *f);
void clear_shadow_pages(frame *f); /* transfers, as a sample begins */
void pass_invalidate_pages(frame *f);
void pass_mark_pages(frame *f);
void pass_shadow_pages(frame *f);

void plan_batch_shadows(frame *f);
size_t batch_shadow_lists_size(const frame *f);
void pass_batch_shadows(frame *f);

void plan_indirect_light(frame *f);
void clear_indirect_light(frame *f); /* transfers, as a sample begins */
void defer_proxy(frame *f);
void defer_probes(frame *f);
void pass_probes(frame *f);

/* Dispatches with no barriers, for running beside others. */
void trace_late_probes(frame *f);
void merge_late_probes(frame *f);

void pass_reflections(frame *f);

void plan_shade(frame *f);
void pass_ssao(frame *f);
void pass_shade(frame *f);

void plan_grid(frame *f);
void plan_resolve(frame *f);
void pass_resolve(frame *f);

bool has_auto_exposure(const dio_view_desc *desc);
void plan_exposure(frame *f);
void apply_metered_exposure(const frame *f); /* a transfer, after the values are uploaded */
void pass_meter(frame *f);

bool view_has_effects(const dio_view_desc *desc);
bool check_effects(const store *scene, const vulkan_view *view);
void plan_effects(frame *f);
void pass_effects(frame *f);

void plan_hud(frame *f);
void pass_hud(frame *f);

void plan_blur(frame *f);
void pass_blur(frame *f, uint flags);
void pass_bloom(frame *f);

void plan_taa(frame *f);
void defer_own_motion(frame *f);
void pass_taa(frame *f);
void taa_keep_history(renderer *owner, vulkan_view *view); /* after each sample */
void taa_forget_history(renderer *owner, vulkan_view *view);
jitter taa_jitter(uint32_t moving_sample, bool is_upscaled);

void plan_labels(frame *f);
void pass_labels(frame *f);

void plan_overlays(frame *f);
void pass_overlays(frame *f);

#endif
