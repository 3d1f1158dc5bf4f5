<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen"
                exclude-result-prefixes="#all" expand-text="yes">

  <!-- The body of a Markdown file is already HTML, so it is copied. -->
  <xsl:mode on-no-match="shallow-copy"/>

  <xsl:template match="/article">
    <article>
      <xsl:if test="not(body/h1)"><h1>{p:title()}</h1></xsl:if>
      <xsl:for-each select="meta/author"><p class="lead">{.}</p></xsl:for-each>
      <xsl:apply-templates select="body/node()"/>
    </article>
  </xsl:template>

  <!-- A relative link to another Markdown file leads to its page. -->
  <xsl:template match="a/@href[not(contains(., ':'))]">
    <xsl:attribute name="href" select="replace(., '\.md(#|$)', '$1')"/>
  </xsl:template>
</xsl:stylesheet>
