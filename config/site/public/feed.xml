<?xml version="1.0" encoding="UTF-8"?>
<?xml-stylesheet type="text/xsl" href="feed.xsl"?>
<!-- Atom resolves a relative link against the feed's URL, so these links are right on any host. -->
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en">
  <id>urn:uuid:6f1d3c0e-52b7-4c8a-9a41-0d7e5b2c8f30</id>
  <title>The Platen journal</title>
  <subtitle>This page is an Atom feed. Your browser got it as HTML; a feed reader gets the XML.</subtitle>
  <link href="journal"/>
  <link rel="self" href="feed.xml"/>
  <author><name>Platen</name></author>
  <updated>2026-10-12T00:00:00Z</updated>
  <entry>
    <id>urn:uuid:6f1d3c0e-52b7-4c8a-9a41-0d7e5b2c8f34</id>
    <title>Entries can be Markdown</title>
    <link href="journal/notes/markdown"/>
    <updated>2026-10-12T00:00:00Z</updated>
  </entry>
  <entry>
    <id>urn:uuid:6f1d3c0e-52b7-4c8a-9a41-0d7e5b2c8f33</id>
    <title>Content needs no refresh</title>
    <link href="journal/content"/>
    <updated>2026-09-07T00:00:00Z</updated>
  </entry>
  <entry>
    <id>urn:uuid:6f1d3c0e-52b7-4c8a-9a41-0d7e5b2c8f32</id>
    <title>Arm, then fire</title>
    <link href="journal/arm-and-fire"/>
    <updated>2026-05-18T00:00:00Z</updated>
  </entry>
  <entry>
    <id>urn:uuid:6f1d3c0e-52b7-4c8a-9a41-0d7e5b2c8f31</id>
    <title>What a platen is</title>
    <link href="journal/platen"/>
    <updated>2026-03-02T00:00:00Z</updated>
  </entry>
</feed>
