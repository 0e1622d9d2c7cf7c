#pragma once

#include <QByteArray>

/// Made-up models, in the forms that fal, Replicate and ComfyUI give.
namespace cw::test {

inline const QByteArray falVideoSchema = R"({"openapi": "3.0.4",
"paths": {
  "/acme/stride/image-to-video": {"post": {"requestBody": {"content": {"application/json": {"schema":
    {"$ref": "#/components/schemas/StrideInput"}}}}}},
  "/acme/stride/image-to-video/requests/{request_id}": {"get": {"responses": {"200": {"content": {"application/json":
    {"schema": {"$ref": "#/components/schemas/StrideOutput"}}}}}}}},
"components": {"schemas": {
  "File": {"type": "object", "properties": {"url": {"type": "string"}}},
  "LoRAInput": {"type": "object", "properties": {"path": {"type": "string"}, "scale": {"type": "number"}}},
  "Length": {"type": "string", "enum": ["auto", "1", "5", "10"]},
  "Common": {"required": ["prompt"], "properties": {"prompt": {"type": "string", "maxLength": 800}}},
  "StrideInput": {"allOf": [{"$ref": "#/components/schemas/Common"}], "required": ["image_url"], "properties": {
    "image_url": {"type": "string"},
    "tail_image_url": {"anyOf": [{"type": "string"}, {"type": "null"}]},
    "duration": {"allOf": [{"$ref": "#/components/schemas/Length"}], "default": "auto"},
    "resolution": {"type": "string", "enum": ["1080p", "360p", "540p"], "default": "1080p"},
    "aspect_ratio": {"anyOf": [{"const": "16:9"}, {"const": "9:16"}], "default": "16:9"},
    "seed": {"type": ["integer", "null"]},
    "generate_audio": {"type": "boolean", "default": true},
    "camera_fixed": {"type": "boolean", "default": false},
    "enable_prompt_expansion": {"type": "boolean", "default": true},
    "sync_mode": {"type": "boolean", "default": false},
    "loras": {"type": "array", "items": {"$ref": "#/components/schemas/LoRAInput"}, "default": []},
    "steps": {"type": "integer", "minimum": 1, "maximum": 50, "default": 1001}}},
  "StrideOutput": {"type": "object", "properties": {"seed": {"type": "integer"},
    "thumbnail_image": {"$ref": "#/components/schemas/File"},
    "video": {"allOf": [{"$ref": "#/components/schemas/File"}]}}}}}})";

inline const QByteArray replicateEditSchema = R"({"openapi": "3.0.2",
"paths": {"/predictions": {"post": {"requestBody": {"content": {"application/json": {"schema":
  {"$ref": "#/components/schemas/PredictionRequest"}}}}}}},
"components": {"schemas": {
  "PredictionRequest": {"type": "object", "properties": {"input": {"$ref": "#/components/schemas/Input"}}},
  "quality": {"type": "string", "enum": ["low", "medium", "high"]},
  "Input": {"type": "object", "required": ["prompt", "input_images"], "properties": {
    "prompt": {"type": "string", "default": "a cat"},
    "input_images": {"type": "array", "items": {"type": "string", "format": "uri"}},
    "quality": {"allOf": [{"$ref": "#/components/schemas/quality"}], "default": "high"},
    "width": {"type": "integer", "default": 1344, "minimum": 256, "maximum": 1440},
    "height": {"type": "integer", "default": 768, "minimum": 256, "maximum": 1440},
    "num_outputs": {"type": "integer", "default": 4, "minimum": 1},
    "vendor_secret": {"type": "string", "format": "password", "x-cog-secret": true}}},
  "Output": {"type": "array", "items": {"type": "string", "format": "uri"}}}}})";

/// The negative text and the end picture come first, and both reach the sampler by way of other nodes.
inline const QByteArray loopWorkflow = R"({
"2": {"class_type": "CLIPTextEncode", "inputs": {"text": "blurry, washed out, with letters", "clip": ["1", 1]}},
"1": {"class_type": "CheckpointLoaderSimple", "inputs": {"ckpt_name": "wan.safetensors"}},
"3": {"class_type": "CLIPTextEncode", "inputs": {"text": ["13", 0], "clip": ["1", 1]}},
"13": {"class_type": "PrimitiveStringMultiline", "_meta": {"title": "Récit"}, "inputs": {"value": "a cat"}},
"4": {"class_type": "LoadImage", "inputs": {"image": "last.png"}},
"5": {"class_type": "LoadImage", "inputs": {"image": "first.png"}},
"6": {"class_type": "ImageSharpen", "inputs": {"image": ["4", 0], "sharpen_radius": 1}},
"7": {"class_type": "WanFirstLastFrameToVideo", "inputs": {"positive": ["3", 0], "negative": ["2", 0],
  "start_image": ["5", 0], "end_image": ["6", 0], "width": 832, "height": 480, "length": 81, "batch_size": 1}},
"8": {"class_type": "KSamplerAdvanced", "inputs": {"positive": ["7", 0], "negative": ["7", 1],
  "latent_image": ["7", 2], "noise_seed": 1125899906842623, "steps": 20}},
"9": {"class_type": "KSamplerAdvanced", "inputs": {"positive": ["7", 0], "negative": ["7", 1],
  "latent_image": ["8", 0], "noise_seed": 0, "steps": 20}},
"10": {"class_type": "VAEDecode", "inputs": {"samples": ["9", 0], "vae": ["1", 2]}},
"11": {"class_type": "CreateVideo", "inputs": {"images": ["10", 0], "fps": 16}},
"12": {"class_type": "SaveVideo", "inputs": {"video": ["11", 0], "filename_prefix": "clip"}}})";

}  // namespace cw::test
