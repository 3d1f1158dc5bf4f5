<!-- The first step of a chain: it fills in <examples/>, and leaves the rest of the page to layout.xsl. -->
<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="#all"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen">
  <xsl:mode on-no-match="shallow-copy"/>

  <xsl:param name="lang"/>
  <xsl:param name="today"/>

  <xsl:template match="examples">
    <table>
      <tr><th string="wording.call"/><th string="wording.result"/></tr>
      <xsl:for-each select="0, 1, 2500">
        <tr><td><code>p:string('wording.sheets', {.})</code></td><td>{p:string('wording.sheets', .)}</td></tr>
      </xsl:for-each>
      <tr>
        <td><code>format-date($today, '[FNn] [D] [MNn]', $lang, (), ())</code></td>
        <td>{format-date($today, '[FNn] [D] [MNn]', $lang, (), ())}</td>
      </tr>
      <tr><td><code>p:string('wording.untranslated')</code></td><td>{p:string('wording.untranslated')}</td></tr>
      <tr><td><code>p:url('/journal')</code></td><td>{p:url('/journal')}</td></tr>
    </table>
  </xsl:template>
</xsl:stylesheet>
