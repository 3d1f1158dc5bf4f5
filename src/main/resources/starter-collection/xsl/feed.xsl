<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:local="urn:local"
                xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns="http://www.w3.org/2005/Atom"
                exclude-result-prefixes="local xs" expand-text="yes">

  <!-- An Atom feed of the 20 most recently updated texts. A text without a date is omitted. -->
  <xsl:import href="urls.xsl"/>
  <xsl:output media-type="application/atom+xml" indent="yes"/>

  <xsl:param name="texts"/>

  <xsl:template match="/">
    <xsl:variable name="rows" select="$texts/rows/row[substring(updated, 1, 10) castable as xs:date]
                                      => sort((), function($row) { string($row/updated) }) => reverse()"/>
    <feed>
      <id>{local:get-absolute-url('/')}</id>
      <title>{$site/site/@name}</title>
      <author><name>{$site/site/@name}</name></author>
      <updated>{substring(($rows[1]/updated, '1970-01-01')[1], 1, 10)}T00:00:00Z</updated>
      <link href="{local:get-absolute-url('/')}"/>
      <link rel="self" href="{local:get-absolute-url('/feed.xml')}"/>
      <xsl:for-each select="subsequence($rows, 1, 20)">
        <xsl:variable name="url" select="local:get-absolute-url(local:get-path(.))"/>
        <entry>
          <id>{$url}</id>
          <title>{(title[string()], @name)[1]}</title>
          <updated>{substring(updated, 1, 10)}T00:00:00Z</updated>
          <link href="{$url}"/>
        </entry>
      </xsl:for-each>
    </feed>
  </xsl:template>
</xsl:stylesheet>
