<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen"
                xmlns:local="urn:local" exclude-result-prefixes="#all" expand-text="yes">

  <!-- Expands <texts/> and <hits/> in a page. site.xsl then adds the layout. -->
  <xsl:import href="urls.xsl"/>
  <xsl:mode on-no-match="shallow-copy"/>

  <xsl:param name="texts"/>
  <xsl:param name="hits"/>
  <xsl:param name="q" select="''"/>

  <xsl:template match="texts">
    <xsl:for-each-group select="$texts/rows/row" group-by="string-join(tokenize(@slug, '/')[position() != last()], ' / ')">
      <h2 class="directory">{(current-grouping-key()[.], p:string('texts'))[1]}
        <small>{p:string('texts.count', count(current-group()))}</small></h2>
      <ul class="rows"><xsl:apply-templates select="current-group()"/></ul>
    </xsl:for-each-group>
  </xsl:template>

  <xsl:template match="hits">
    <h1>{p:title()}</h1>
    <p class="lead">{if ($q) then p:string('search.total', number($hits/rows/@total)) else p:string('search.help')}</p>
    <xsl:if test="$hits/rows/@indexing"><p>{p:string('search.indexing')}</p></xsl:if>
    <ul class="rows"><xsl:apply-templates select="$hits/rows/row"/></ul>
    <nav class="paging">
      <xsl:for-each select="$hits/rows/(@previous, @next)">
        <a href="/search?q={encode-for-uri($q)}&amp;p={.}" class="{name()}">{p:string('search.' || name())}</a>
      </xsl:for-each>
    </nav>
  </xsl:template>

  <xsl:template match="row">
    <li>
      <a href="{local:get-path(.)}">{(title[string()], @name)[1]}</a>
      <span class="author">{author}</span>
      <xsl:for-each select="snippet"><p><xsl:copy-of select="node()"/></p></xsl:for-each>
    </li>
  </xsl:template>
</xsl:stylesheet>
