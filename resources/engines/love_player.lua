-- Plays the sheets that Cyclewright exports for LÖVE 11. This file is the same for every character.
--
--   local cyclewright = require("art.cyclewright")
--   local hero = cyclewright.load("art/hero.sheet.lua"):newSprite()
--   hero.onEvent = function(event) print(event) end
--   hero:play("walk")
--   function love.update(dt) hero:update(dt) end
--   function love.draw() hero:draw(100, 200) end

local Sheet, Sprite = {}, {}
Sheet.__index, Sprite.__index = Sheet, Sprite

local cyclewright = {}

-- Loads a table and the pictures beside it. `open` turns a path into FileData, and need not be given.
function cyclewright.load(path, open)
  open = open or function(name) return assert(love.filesystem.newFileData(name)) end
  local sheet = assert(loadstring(open(path):getString(), "@" .. path))()
  local images = {}
  for page, name in ipairs(sheet.pages) do
    images[page] = love.graphics.newImage(love.image.newImageData(open((path:match("^.*/") or "") .. name)))
    images[page]:setFilter(sheet.filter, sheet.filter)
  end
  sheet.named = {}
  for _, animation in ipairs(sheet.animations) do
    sheet.named[animation.name] = animation
    for _, frame in ipairs(animation.frames) do
      frame.image = images[frame.page]
      frame.quad = love.graphics.newQuad(frame.x, frame.y, frame.w, frame.h, frame.image:getDimensions())
      frame.events, frame.boxes, frame.attachments = frame.events or {}, frame.boxes or {}, frame.attachments or {}
    end
  end
  return setmetatable(sheet, Sheet)
end

-- A sprite that plays the first animation. Its `frame` has the boxes and attachments that are now in force.
function Sheet:newSprite()
  local sprite = setmetatable({sheet = self}, Sprite)
  sprite:play(self.animations[1].name)
  return sprite
end

local function show(sprite, index)
  sprite.index, sprite.frame, sprite.isAnnounced = index, sprite.animation.frames[index], false
end

-- Does nothing if that animation is still playing, unless `restarts`.
function Sprite:play(name, restarts)
  local animation = self.sheet.named[name] or error("The sheet has no animation called " .. tostring(name), 2)
  if animation == self.animation and not self.isFinished and not restarts then return end
  self.animation, self.time, self.isFinished = animation, 0, false
  show(self, 1)
end

-- Calls onEvent(event) for every frame that starts, however short, and onFinish(name) after an animation that
-- plays once. Either may call play.
function Sprite:update(dt)
  self.time = self.time + dt
  while not self.isFinished do
    if not self.isAnnounced then
      self.isAnnounced = true
      for _, event in ipairs(self.frame.events) do
        if self.onEvent then self.onEvent(event) end
      end
    elseif self.time < self.frame.seconds then
      return
    elseif self.index < #self.animation.frames or self.animation.loops then
      self.time = self.time - self.frame.seconds
      show(self, self.index % #self.animation.frames + 1)
    else
      self.isFinished = true
      if self.onFinish then self.onFinish(self.animation.name) end
    end
  end
end

-- Draws with the pivot at x, y. A scaleX of -1 mirrors about it.
function Sprite:draw(x, y, angle, scaleX, scaleY)
  local frame = self.frame
  scaleX = scaleX or 1
  if self.sheet.snapsToPixels then x, y = math.floor((x or 0) + 0.5), math.floor((y or 0) + 0.5) end
  love.graphics.draw(frame.image, frame.quad, x, y, angle or 0, scaleX, scaleY or math.abs(scaleX), frame.ox, frame.oy)
end

return cyclewright
