extends AnimatedSprite2D
## Written by Cyclewright. The node's origin is the pivot, and marks are in px from it.

## Sent for each event of a frame as that frame starts to play.
signal event_reached(event: String)

## Has the viewport draw everything at whole-number positions, which Godot cannot do for one node.
@export var snaps_to_pixels := false

var _announced := []


func _init() -> void:
	frame_changed.connect(_announce)
	animation_looped.connect(_forget)
	animation_finished.connect(_forget)


func _enter_tree() -> void:
	if snaps_to_pixels:
		get_viewport().snap_2d_transforms_to_pixel = true


# A first frame may start without frame_changed.
func _process(_delta: float) -> void:
	_announce()


## The frame's boxes, each with a name and a rect.
func boxes() -> Array:
	return _marks("boxes")


## The frame's attachment points, each with a name and a position.
func attachments() -> Array:
	return _marks("attachments")


## The px a second at which the animation covers ground, or 0.
func stride_speed() -> float:
	return sprite_frames.get_meta("stride_speeds", {}).get(String(animation), 0.0)


func _marks(kind: StringName) -> Array:
	return sprite_frames.get_frame_texture(animation, frame).get_meta(kind, [])


func _announce() -> void:
	if not is_playing() or _announced == [animation, frame]:
		return
	_announced = [animation, frame]
	for event in _marks("events"):
		event_reached.emit(event)


func _forget() -> void:
	_announced = []
