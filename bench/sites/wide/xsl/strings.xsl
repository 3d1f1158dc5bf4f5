<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:p="urn:platen" exclude-result-prefixes="p" expand-text="yes">
  <xsl:param name="lang"/>
  <xsl:param name="site"/>
  <xsl:param name="today"/>

  <xsl:template match="/">
    <html lang="{$lang}">
      <h1>{format-date($today, '[FNn] [D] [MNn] [Y]', $lang, (), ())}</h1>
      <xsl:for-each select="tokenize($site/site/@languages)"><a href="{p:url('/strings', .)}">{.}</a></xsl:for-each>
      <xsl:for-each select="1 to 50">
        <p><a href="{p:url('/section/' || .)}">{p:string('s' || .)}</a> {p:string('count', .)}</p>
      </xsl:for-each>
    </html>
  </xsl:template>
</xsl:stylesheet>
