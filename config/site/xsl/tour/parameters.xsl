<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="#all"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen">
  <xsl:mode on-no-match="shallow-copy"/>

  <!-- Each <param> of the page arrives under its name. One that is absent keeps the default given here. -->
  <xsl:param name="text" select="p:string('parameters.sample')"/>
  <xsl:param name="size"/>
  <xsl:param name="face"/>

  <xsl:template match="specimen">
    <form class="inline">
      <label class="wide"><span string="parameters.text"/><input name="text" value="{$text}"/></label>
      <label><span string="parameters.size"/><input name="size" type="number" min="12" max="96" value="{$size}"/></label>
      <label>
        <span string="parameters.face"/>
        <select name="face">
          <xsl:for-each select="'serif', 'sans-serif', 'monospace'">
            <option><xsl:if test=". = $face"><xsl:attribute name="selected"/></xsl:if>{.}</option>
          </xsl:for-each>
        </select>
      </label>
      <button string="parameters.submit"/>
    </form>
    <p class="specimen" style="font: {$size}px/1.15 {$face}">{$text}</p>
  </xsl:template>
</xsl:stylesheet>
