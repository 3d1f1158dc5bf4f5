<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen"
                xmlns:local="urn:local" exclude-result-prefixes="#all">

  <xsl:param name="site"/>

  <!-- The path of the page that shows the file of a <files> or <search> row. -->
  <xsl:function name="local:get-path">
    <xsl:param name="row"/>
    <xsl:variable name="route" select="if (ends-with($row/@path, '.md')) then '/articles' else '/texts'"/>
    <xsl:sequence select="string-join(($route, tokenize($row/@slug, '/') ! encode-for-uri(.)), '/')"/>
  </xsl:function>

  <xsl:function name="local:get-absolute-url">
    <xsl:param name="path"/>
    <xsl:sequence select="replace($site/site/@base-url, '/$', '') || $path"/>
  </xsl:function>
</xsl:stylesheet>
