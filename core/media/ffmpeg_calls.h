#pragma once

#include "core/media/late_call.h"

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/imgutils.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>
}

// A Linux distribution's FFmpeg needs over a hundred other libraries, and loading them is four fifths of a start.
// A function that is missing here still works, but makes every start slow again.
#ifdef __linux__
namespace cw {

/// Throws Error if FFmpeg is not installed.
[[nodiscard]] void* ffmpegFunction(const char* name);

// NOLINTBEGIN(readability-identifier-naming): the names are FFmpeg's
#define CW_ON_DEMAND(name) CW_LATE_CALL(ffmpegFunction, name)
CW_ON_DEMAND(av_buffer_pool_get);
CW_ON_DEMAND(av_buffer_pool_init);
CW_ON_DEMAND(av_buffer_pool_uninit);
CW_ON_DEMAND(av_channel_layout_default);
CW_ON_DEMAND(av_d2q);
CW_ON_DEMAND(av_dict_free);
CW_ON_DEMAND(av_dict_get);
CW_ON_DEMAND(av_dict_set);
CW_ON_DEMAND(av_find_input_format);
CW_ON_DEMAND(av_frame_alloc);
CW_ON_DEMAND(av_frame_copy);
CW_ON_DEMAND(av_frame_copy_props);
CW_ON_DEMAND(av_frame_free);
CW_ON_DEMAND(av_frame_get_buffer);
CW_ON_DEMAND(av_free);
CW_ON_DEMAND(av_get_pix_fmt);
CW_ON_DEMAND(av_get_pix_fmt_name);
CW_ON_DEMAND(av_image_copy_plane);
CW_ON_DEMAND(av_image_fill_arrays);
CW_ON_DEMAND(av_image_get_buffer_size);
CW_ON_DEMAND(av_interleaved_write_frame);
CW_ON_DEMAND(av_log_set_level);
CW_ON_DEMAND(av_new_packet);
CW_ON_DEMAND(av_opt_set_int);
CW_ON_DEMAND(av_packet_alloc);
CW_ON_DEMAND(av_packet_free);
CW_ON_DEMAND(av_packet_get_side_data);
CW_ON_DEMAND(av_packet_rescale_ts);
CW_ON_DEMAND(av_packet_unref);
CW_ON_DEMAND(av_pix_fmt_desc_get);
CW_ON_DEMAND(av_read_frame);
CW_ON_DEMAND(av_rescale);
CW_ON_DEMAND(av_rescale_q);
CW_ON_DEMAND(av_seek_frame);
CW_ON_DEMAND(av_set_options_string);
CW_ON_DEMAND(av_strerror);
CW_ON_DEMAND(av_write_frame);
CW_ON_DEMAND(av_write_trailer);
CW_ON_DEMAND(avcodec_align_dimensions2);
CW_ON_DEMAND(avcodec_alloc_context3);
CW_ON_DEMAND(avcodec_default_get_buffer2);
CW_ON_DEMAND(avcodec_descriptor_get);
CW_ON_DEMAND(avcodec_find_decoder);
CW_ON_DEMAND(avcodec_find_decoder_by_name);
CW_ON_DEMAND(avcodec_find_encoder_by_name);
CW_ON_DEMAND(avcodec_free_context);
CW_ON_DEMAND(avcodec_get_name);
CW_ON_DEMAND(avcodec_open2);
CW_ON_DEMAND(avcodec_parameters_from_context);
CW_ON_DEMAND(avcodec_parameters_to_context);
CW_ON_DEMAND(avcodec_receive_frame);
CW_ON_DEMAND(avcodec_receive_packet);
CW_ON_DEMAND(avcodec_send_frame);
CW_ON_DEMAND(avcodec_send_packet);
CW_ON_DEMAND(avformat_alloc_output_context2);
CW_ON_DEMAND(avformat_close_input);
CW_ON_DEMAND(avformat_free_context);
CW_ON_DEMAND(avformat_index_get_entries_count);
CW_ON_DEMAND(avformat_index_get_entry);
CW_ON_DEMAND(avformat_new_stream);
CW_ON_DEMAND(avformat_open_input);
CW_ON_DEMAND(avformat_write_header);
CW_ON_DEMAND(avio_close_dyn_buf);
CW_ON_DEMAND(avio_closep);
CW_ON_DEMAND(avio_get_dyn_buf);
CW_ON_DEMAND(avio_open);
CW_ON_DEMAND(avio_open_dyn_buf);
CW_ON_DEMAND(swr_alloc);
CW_ON_DEMAND(swr_convert_frame);
CW_ON_DEMAND(swr_free);
CW_ON_DEMAND(sws_freeContext);
CW_ON_DEMAND(sws_getCoefficients);
CW_ON_DEMAND(sws_getContext);
CW_ON_DEMAND(sws_scale);
CW_ON_DEMAND(sws_setColorspaceDetails);
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
CW_ON_DEMAND(av_packet_side_data_get);
#else
CW_ON_DEMAND(av_stream_get_side_data);
#endif
#undef CW_ON_DEMAND
// NOLINTEND(readability-identifier-naming)

}  // namespace cw
#endif
