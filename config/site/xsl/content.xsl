<!-- What a page's <content> may contain: any HTML, and the additions below. -->
<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="#all"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen">
  <xsl:mode name="content" on-no-match="shallow-copy"/>

  <xsl:param name="lang"/>
  <xsl:param name="site"/>

  <!-- <p string="key"/> contains that string. -->
  <xsl:template match="*[@string]" mode="content">
    <xsl:copy>
      <xsl:apply-templates select="@* except @string" mode="content"/>
      <xsl:value-of select="p:string(@string)"/>
    </xsl:copy>
  </xsl:template>

  <!-- A root-relative URL gets the user's language prefix. -->
  <xsl:template match="@href | @src | @action" mode="content">
    <xsl:attribute name="{name()}" select="p:url(.)"/>
  </xsl:template>

  <xsl:template match="language" mode="content">{$lang}</xsl:template>

  <!-- <setting name="…"/> is a setting from site.xml. -->
  <xsl:template match="setting" mode="content">{$site/*/setting[@name = current()/@name]}</xsl:template>

  <!-- <edit files="…"/> lists the source files of the page. -->
  <xsl:template match="edit" mode="content">
    <aside class="edit">
      <span>{p:string('layout.edit')}</span>
      <xsl:for-each select="tokenize(@files)"><code>{.}</code></xsl:for-each>
    </aside>
  </xsl:template>

  <xsl:template match="comment()" mode="content"/>
</xsl:stylesheet>
