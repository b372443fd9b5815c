<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="a.png" width="8" height="8">
  <SubTexture name="walk0001" x="0" y="0" width="2" height="3" pivotX="1.5" pivotY="3"/>
  <SubTexture name="walk0000" x="2" y="0" width="3" height="2" rotated="true"
              frameX="-1" frameY="1" frameWidth="4" frameHeight="4"/>
</TextureAtlas>
