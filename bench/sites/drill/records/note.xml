<record>
  <field name="message" length="100" required="true"/>
</record>
