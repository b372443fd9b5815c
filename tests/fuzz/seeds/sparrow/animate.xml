<TextureAtlas imagePath="a&b.png"><!-- Adobe Animate -->
  <SubTexture name="<"10000" x="7" y="-1" width="2" height="3" flipX="true" rotated="true"/>
</TextureAtlas>
