<?xml version="1.0" encoding="UTF-8"?>
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen"
                exclude-result-prefixes="#all" expand-text="yes">

  <!-- Renders the most common elements of TEI and DocBook. Any other element contributes its text. -->
  <xsl:template match="/">
    <article>
      <h1>{p:title()}</h1>
      <xsl:for-each select="(//*:author)[1]"><p class="lead">{.}</p></xsl:for-each>
      <xsl:apply-templates/>
    </article>
  </xsl:template>

  <xsl:template match="*:teiHeader | *:info | /*/*:title | /*/*:author" priority="1"/>

  <xsl:template match="*:head | *:section/*:title"><h2><xsl:apply-templates/></h2></xsl:template>
  <xsl:template match="*:p | *:para"><p><xsl:apply-templates/></p></xsl:template>
  <xsl:template match="*:dateline | *:salute | *:signed"><p class="{local-name()}"><xsl:apply-templates/></p></xsl:template>
  <xsl:template match="*:hi | *:emph | *:emphasis"><em><xsl:apply-templates/></em></xsl:template>
  <xsl:template match="*:list | *:itemizedlist"><ul><xsl:apply-templates/></ul></xsl:template>
  <xsl:template match="*:item | *:listitem"><li><xsl:apply-templates/></li></xsl:template>
  <xsl:template match="*:l"><div><xsl:apply-templates/></div></xsl:template>
  <xsl:template match="*:lb[not(@break = 'no')]"><br/></xsl:template>
  <xsl:template match="*:note"><small class="note"> [<xsl:apply-templates/>]</small></xsl:template>
</xsl:stylesheet>
